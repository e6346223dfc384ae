"""How states and times are written for people."""


def title(name: str) -> str:
    return " ".join(word[:1].upper() + word[1:] for word in name.split("_"))


def clock_text(hour: float) -> str:
    minutes = int(hour * 60 + 1e-6) % 1440
    return f"{minutes // 60:02d}:{minutes % 60:02d}"
