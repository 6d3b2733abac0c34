"""The export for Tabletop Simulator, read as the game's documented save format."""

from itertools import combinations
from pathlib import Path
from urllib.parse import unquote, urlsplit

import msgspec
import pytest
from PIL import Image

from tests.printed import codes_in
from tests.publish.test_pieces import pieces


class Documented(msgspec.Struct, forbid_unknown_fields=True):
    """The fields that Tabletop Simulator's page "Save File Format" gives for what we write."""


class CustomDeckState(Documented):
    FaceURL: str
    BackURL: str
    NumWidth: int
    NumHeight: int
    BackIsHidden: bool
    UniqueBack: bool
    Type: int = 0
    """Newer than that page: a card's shape."""


class CustomTileState(Documented):
    Type: int
    Thickness: float
    Stackable: bool
    Stretch: bool


class CustomImageState(Documented):
    ImageURL: str
    ImageSecondaryURL: str
    WidthScale: float
    CustomTile: CustomTileState


class TransformState(Documented):
    posX: float
    posY: float
    posZ: float
    rotX: float
    rotY: float
    rotZ: float
    scaleX: float
    scaleY: float
    scaleZ: float


class ObjectState(Documented):
    Name: str
    Transform: TransformState
    Nickname: str
    Description: str = ""
    GUID: str = ""
    ColorDiffuse: dict[str, float] | None = None
    Locked: bool = False
    Hands: bool | None = None
    HideWhenFaceDown: bool | None = None
    MaterialIndex: int | None = None
    CustomDeck: dict[int, CustomDeckState] | None = None
    CustomImage: CustomImageState | None = None
    CardID: int | None = None
    DeckIDs: list[int] | None = None
    ContainedObjects: "list[ObjectState] | None" = None
    States: "dict[int, ObjectState] | None" = None


class HandTransformState(Documented):
    Color: str
    Transform: TransformState


class HandsState(Documented):
    Enable: bool
    DisableUnused: bool
    Hiding: int
    HandTransforms: list[HandTransformState]


class SaveState(Documented):
    SaveName: str
    GameMode: str
    Table: str
    TableURL: str
    Sky: str
    Hands: HandsState
    ObjectStates: list[ObjectState]


def saved(pnp, *arguments):
    assert pnp("export", "tts", *arguments, "--out", "tts").code == 0
    (path,) = Path("tts").glob("*.json")
    return msgspec.json.decode(path.read_bytes(), type=SaveState)


def picture(address):
    with Image.open(Path("tts", Path(unquote(urlsplit(address).path)).name)) as image:
        assert max(image.size) <= 4096 and image.mode == "RGB"
        return image.copy()


def slot(card, face):
    """The picture that the game would cut from a sheet for this card."""
    number, index = divmod(card.CardID, 100)
    sheet = card.CustomDeck[number]
    assert 2 <= sheet.NumWidth <= 10 and 2 <= sheet.NumHeight <= 7 and sheet.BackIsHidden
    image = picture(getattr(sheet, face))
    if face == "BackURL" and not sheet.UniqueBack:
        return image
    width, height = image.width // sheet.NumWidth, image.height // sheet.NumHeight
    row, column = divmod(index, sheet.NumWidth)
    return image.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))


def assert_lie_apart_on_the_table(things):
    def half_sizes(thing):
        scale = thing.Transform.scaleX
        if thing.CustomImage:
            size = picture(thing.CustomImage.ImageURL).size
            return [scale * side / min(size) for side in size]
        return (0.3, 0.3) if thing.Name == "PlayerPawn" else (1.1 * scale, 1.53 * scale)

    spots = [(each.Transform.posX, each.Transform.posZ, *half_sizes(each)) for each in things]
    assert all(abs(x) + across < 44 and abs(z) + down < 26 for x, z, across, down in spots)
    for a, b in combinations(spots, 2):
        assert abs(a[0] - b[0]) > a[2] + b[2] or abs(a[1] - b[1]) > a[3] + b[3]


def test_cards_are_cut_from_the_right_slots_across_sheets(pnp):
    Path("a.csv").write_text(
        "id,text,count\n" + "".join(f"c{n},Card {n},{1 + (n == 70)}\n" for n in range(72))
    )
    codes = {
        card["fields"]["text"]: card["code"]
        for card in pnp("cards", "a.csv", "--json").json["cards"]
    }
    (pile,) = saved(pnp, "a.csv", "--url", "https://example.org/my deck").ObjectStates
    assert pile.DeckIDs == [card.CardID for card in pile.ContainedObjects]
    assert len(pile.DeckIDs) == 73
    assert all(
        sheet.FaceURL.startswith("https://example.org/") for sheet in pile.CustomDeck.values()
    )
    for card in (pile.ContainedObjects[n] for n in (0, 13, 69, 70, 72)):
        assert codes_in(slot(card, "FaceURL"))[0].text.endswith(codes[card.Nickname])


def test_each_card_keeps_its_own_back_and_a_lone_card_is_no_pile(pnp, corners):
    lone, pile = saved(pnp, corners, "--only", "small,tall3").ObjectStates
    assert (pile.Name, lone.Name) == ("Deck", "Card")
    for card in (*pile.ContainedObjects, lone):
        front, back = (slot(card, face).getpixel((99, 400)) for face in ("FaceURL", "BackURL"))
        assert front == back


def test_a_card_has_its_words_and_hides_them_in_a_hand(pnp):
    Path("a.csv").write_text("id,title,text,count\na,Imp,Draw [b]two[/b] [3],2\n")
    (pile,) = saved(pnp, "a.csv").ObjectStates
    card = pile.ContainedObjects[0]
    assert (card.Nickname, card.Description.splitlines()[0]) == ("Imp", "Draw [ b]two[ /b] [3]")
    assert all(each.Hands and each.HideWhenFaceDown for each in (pile, card))


def test_faces_is_laid_out_ready_to_play(pnp):
    table = saved(pnp, "--players", 3, "--only", "male-01,male-02,choice,boards,rules")
    things = {each.Nickname: each for each in table.ObjectStates}
    pawns = [each for each in table.ObjectStates if each.Name == "PlayerPawn"]
    assert len({tuple(each.ColorDiffuse.values()) for each in pawns}) == len(pawns) == 3
    assert things["Track"].Locked and things["How to play"].States
    assert len(codes_in(picture(things["Line-up"].CustomImage.ImageURL))) == 6
    assert picture(table.TableURL) and table.Hands.Enable and table.Hands.Hiding == 0
    for number, hand in enumerate(table.Hands.HandTransforms[:3], 1):
        pile, seat = things[f"Choice cards {number}"].Transform, hand.Transform
        assert pile.posX == seat.posX and 0 < pile.posZ / seat.posZ < 1 and pile.rotZ == 180
    assert_lie_apart_on_the_table(table.ObjectStates)


def test_each_detective_has_a_deck_and_a_reference_sheet(pnp):
    things = saved(pnp, "face-crime", "--players", 8, "--only", "ada,boards").ObjectStates
    names = [each.Nickname for each in things]
    assert len(set(names)) > 1 and all(names.count(name) == 8 for name in names)
    assert len({each.GUID for each in things}) == len(things)
    assert_lie_apart_on_the_table(things)


@pytest.mark.parametrize(("shape", "kind"), [("round", 4), ("hex", 3)])
def test_pieces_have_their_shape(pnp, shape, kind):
    (piece,) = saved(pnp, pieces(shape), "--only", "red").ObjectStates
    width, height = slot(piece, "FaceURL").size
    assert piece.CustomDeck[1].Type == kind and width >= height
