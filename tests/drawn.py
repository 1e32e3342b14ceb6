"""Read back what a plot or an explorer has drawn."""


def line(ax, label):
    """The x and y of the one line with this label."""
    (found,) = [artist for artist in ax.lines if artist.get_label() == label]
    return found.get_xydata().T


def bars(ax):
    """Each bar's height by its tick label."""
    labels = [label.get_text() for label in ax.get_xticklabels()]
    return dict(zip(labels, [patch.get_height() for patch in ax.patches], strict=True))
