"""The in-walk menu: pages of rows, where they lie, and which is selected."""

from collections.abc import Callable, Iterable, Mapping

from ..settings import SettingSpec
from .events import Element, Frame, Point
from .rows import Chooser, Field, Heading, Rect, Row, RowList, rows_of

ROW_HEIGHT = 24.0
_WIDTH, _TABS_WIDTH, _BAR_WIDTH = 320.0, 106.0, 10.0
_HELP_HEIGHT = 68.0
_MIN_TAB_HEIGHT = 17.0
_MAX_ROWS = 16
_WHEEL_ROWS = 2


class Tab(Element):
    parent: "Menu"

    def __init__(self, menu: "Menu", title: str) -> None:
        self.parent, self.title, self.rect = menu, title, Rect()

    def on_press(self, _: Frame) -> None:
        self.parent.turn_to(self.title)


class ScrollBar(Element):
    parent: "Menu"

    def __init__(self, menu: "Menu") -> None:
        self.parent, self.rect = menu, Rect()
        self._grip = 0.0

    @property
    def thumb(self) -> Rect:
        menu, (x, y, width, height) = self.parent, self.rect
        each = height / len(menu.rows)
        return Rect(x, y + height - (menu.first + len(menu.shown)) * each, width, len(menu.shown) * each)

    def on_begin_drag(self, frame: Frame) -> None:
        thumb = self.thumb
        self._grip = thumb.y + thumb.height - frame.pointer[1] if thumb.contains(frame.pointer) else thumb.height / 2
        self.on_drag(frame)

    def on_drag(self, frame: Frame) -> None:
        _, up = self.rect.fraction((frame.pointer[0], frame.pointer[1] + self._grip))
        self.parent.scroll_to(round((1 - up) * len(self.parent.rows)))


class Menu(RowList):
    def __init__(
        self, pages: Mapping[str, Iterable[Field | str]], select: Callable[[Element], None], close: Callable[[], None]
    ) -> None:
        self.pages = {title: [row for each in fields for row in rows_of(each)] for title, fields in pages.items()}
        self.title = next(iter(pages))
        self.first = 0  # The row at the top of the list.
        page = SettingSpec(
            "choice", self.title, "", "Page", "Page Up and Page Down, or the shoulder buttons, also turn the page",
            choices=tuple(pages),
        )  # fmt: skip
        self.header = Chooser(Field(page, lambda: self.title, self.turn_to))
        self.current: Row = self.header
        self.tabs = [Tab(self, title) for title in pages]
        self.bar = ScrollBar(self)
        self.rect = self.help = self._space = Rect()
        self._select, self._close = select, close
        self._row_count = _MAX_ROWS
        for row in (self.header, *(row for rows in self.pages.values() for row in rows)):
            row.parent = self

    @property
    def rows(self) -> list[Row]:
        return self.pages[self.title]

    @property
    def shown(self) -> list[Row]:
        return self.rows[self.first : self.first + self._row_count]

    def arrange(self, space: Rect) -> None:
        """Lays it out in the top left of a space. Where that is small it shows fewer rows, and leaves out the tabs."""
        was, self._space = self._row_count, space
        self._row_count = max(1, min(_MAX_ROWS, int((space.height - _HELP_HEIGHT) / ROW_HEIGHT) - 1))
        height = (self._row_count + 1) * ROW_HEIGHT + _HELP_HEIGHT
        tab_height = min(ROW_HEIGHT, height / len(self.tabs))
        tabs_width = _TABS_WIDTH if tab_height >= _MIN_TAB_HEIGHT and space.width >= 1.5 * _WIDTH else 0.0
        width, left, top = min(_WIDTH, space.width - tabs_width), space.x + tabs_width, space.y + space.height
        self.rect = Rect(space.x, top - height, tabs_width + width, height)
        self.help = Rect(left, top - height, width, _HELP_HEIGHT)
        self.first = max(0, min(self.first, len(self.rows) - self._row_count))
        for index, tab in enumerate(self.tabs, 1):
            tab.rect = Rect(space.x, top - index * tab_height, tabs_width, tab_height)
        for index, row in enumerate((self.header, *self.shown), 1):
            row.rect = Rect(left, top - index * ROW_HEIGHT, width - _BAR_WIDTH, ROW_HEIGHT)
        bar_width = _BAR_WIDTH if len(self.rows) > self._row_count else 0.0
        self.bar.rect = Rect(
            left + width - _BAR_WIDTH, top - height + _HELP_HEIGHT, bar_width, self._row_count * ROW_HEIGHT
        )
        if was != self._row_count:
            self.show(self.current)

    def element_at(self, point: Point) -> Element | None:
        if not self.rect.contains(point):
            return None
        parts: list[Row | Tab | ScrollBar] = [self.header, *self.shown, *self.tabs, self.bar]
        return next((each for each in parts if each.rect.contains(point) and not isinstance(each, Heading)), self)

    def turn_to(self, title: str, setting: str = "") -> None:
        self.title = title
        self.scroll_to(0)
        self._select(next((row for row in self.rows if setting and row.spec.name == setting), self.header))

    def turn_to_setting(self, setting: str) -> None:
        """On the first page that has it."""
        titles = (title for title, rows in self.pages.items() if any(row.spec.name == setting for row in rows))
        self.turn_to(next(titles, self.title), setting)

    def show(self, row: Row) -> None:
        """Makes it the current row, and brings it into view."""
        self.current, self.listening = row, None
        if row in self.rows:
            index = self.rows.index(row)
            is_under_heading = index and self._row_count > 1 and isinstance(self.rows[index - 1], Heading)
            self.scroll_to(min(max(self.first, index - self._row_count + 1), index - bool(is_under_heading)))

    def step(self, down: int) -> None:
        order = [self.header, *(row for row in self.rows if not isinstance(row, Heading))]
        self._select(order[(order.index(self.current) + down) % len(order)])

    def scroll_to(self, first: int) -> None:
        self.first = first
        self.arrange(self._space)

    def on_scroll(self, frame: Frame) -> None:
        self.scroll_to(self.first - frame.scroll * _WHEEL_ROWS)

    def on_cancel(self, _: Frame) -> None:
        self._close()
