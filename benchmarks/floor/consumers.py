from channels.generic.websocket import AsyncWebsocketConsumer

from .models import Game
from .views import frame


class TableSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        if not self.scope["user"].is_authenticated:
            await self.close()
            return
        game = await Game.objects.aget(pk=self.scope["url_route"]["kwargs"]["game_id"])
        self.groups = [f"table.{game.pk}"]  # Channels leaves these on disconnecting
        await self.channel_layer.group_add(self.groups[0], self.channel_name)
        await self.accept()
        await self.send(frame(game))

    async def table_changed(self, event: dict[str, str]) -> None:
        await self.send(event["frame"])
