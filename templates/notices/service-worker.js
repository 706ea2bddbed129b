// Shows pushes. It handles no fetch, so that no page ever comes from a cache.

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("push", (event) => event.waitUntil(show(event.data.json())));

// Newer news of a table takes the place of older. A shared tag would do that in silence in Firefox.
async function show({ title, body, path, icon, turns }) {
  for (const older of await self.registration.getNotifications()) {
    if (older.data === path) older.close();
  }
  await self.registration.showNotification(title, { body, icon, data: path });
  await self.navigator.setAppBadge?.(turns);
}

// Not every browser sends this, so the home page checks too.
self.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(resubscribe(event)));

async function resubscribe({ oldSubscription: old, newSubscription }) {
  if (!old) return;
  const fresh = newSubscription ?? (await self.registration.pushManager.subscribe(old.options));
  const { endpoint, keys } = fresh.toJSON();
  const body = new URLSearchParams({ old: old.endpoint, endpoint, ...keys });
  await fetch("{% url 'push_changed' %}", { method: "POST", body });
}

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(visit(new URL(event.notification.data, self.location).href));
});

async function visit(url) {
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = tabs.find((tab) => tab.url === url);
  await (open ? open.focus() : self.clients.openWindow(url));
}
