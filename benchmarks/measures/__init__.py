"""A module for each measure. Its `measure(quick)` yields rows of the table."""

from . import (
    backlog,
    crowd,
    idle,
    keen,
    languages,
    length,
    memory,
    midnight,
    phone,
    plumbing,
    scale_out,
    size,
    speed,
    watchers,
)

MEASURES = {
    "speed": speed.measure,
    "languages": languages.measure,
    "idle": idle.measure,
    "memory": memory.measure,
    "size": size.measure,
    "keen": keen.measure,
    "length": length.measure,
    "watchers": watchers.measure,
    "crowd": crowd.measure,
    "midnight": midnight.measure,
    "backlog": backlog.measure,
    "phone": phone.measure,
    "plumbing": plumbing.measure,
    "processes": scale_out.measure,
}
