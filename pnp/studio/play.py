"""The Play screen: the table, which listens on the network only once someone starts it."""

from threading import Lock

from pnp.games import all_games
from pnp.studio.desk import Desk
from pnp.studio.session import Studio
from pnp.studio.start import cover_cards, shelve
from pnp.studio.verbs import Answer, BadRequest, verb
from pnp.table.addresses import is_loopback

_SWITCHING = Lock()


@verb
def table(studio: Studio, desk: Desk) -> Answer:
    snapshot, running = desk.now(), None
    if studio.table:
        from pnp.table.shelf import deck_key

        host_link, players_link = studio.table
        running = {
            "host_link": f"{host_link}?deck={deck_key(snapshot.deck)}",
            "players_link": players_link,
        }
    return {
        "game": bool(snapshot.deck.game),
        "cards": cover_cards(snapshot),
        "table": running,
        "on_network": not is_loopback(studio.table_host),
    }


@verb
def start_table(studio: Studio, desk: Desk) -> Answer:
    from pnp.table.server import serving

    shelve(desk.now().deck)
    with _SWITCHING:
        if not studio.table:
            running = studio.running.enter_context(
                serving(all_games(), studio.table_host, studio.table_port, True, studio.warn)
            )
            studio.table = running.host_link, running.players_link
    return table(studio, desk)


@verb
def stop_table(studio: Studio, desk: Desk) -> Answer:
    with _SWITCHING:
        studio.running.close()
        studio.table = None
    return table(studio, desk)


def invitation(studio: Studio) -> bytes:
    from pnp.table.pictures import qr_svg

    if not studio.table:
        raise BadRequest("the table is not running")
    drawing = str(qr_svg(studio.table[1]))
    return drawing.replace("<svg ", '<svg xmlns="http://www.w3.org/2000/svg" ').encode()
