"""The course's look, and functions that draw a result on an Axes.

Each drawing function takes ``ax=``, makes a new figure without it, and returns the Axes.
"""

from lecture_utils.plot.balls import ball, ball_edge, weight_plane
from lecture_utils.plot.bowl import Bowl
from lecture_utils.plot.contours import solution_path, touching, zero_zone
from lecture_utils.plot.curves import learning_curve, mark, validation_curve
from lecture_utils.plot.darts import bullseye
from lecture_utils.plot.decompositions import decomposition, error_along_x
from lecture_utils.plot.diagnosis import diagnosis
from lecture_utils.plot.fits import data, fit, refits, truth
from lecture_utils.plot.flow_chart import workflow
from lecture_utils.plot.importances import importances
from lecture_utils.plot.paths import coefficient_path, weights
from lecture_utils.plot.predictions import predictions
from lecture_utils.plot.remedies import remedies
from lecture_utils.plot.reshuffles import choices, reshuffled_curves
from lecture_utils.plot.scales import log_axis, parameter_axis
from lecture_utils.plot.shrinkage import signed_log_axis, weight_traces
from lecture_utils.plot.signatures import fit_and_truth, signature
from lecture_utils.plot.style import COLOURS, look, panels, use_style
from lecture_utils.plot.text import legend, name_axes, plain
from lecture_utils.plot.widths import double_descent, width_axis

__all__ = [
    "COLOURS",
    "Bowl",
    "ball",
    "ball_edge",
    "bullseye",
    "choices",
    "coefficient_path",
    "data",
    "decomposition",
    "diagnosis",
    "double_descent",
    "error_along_x",
    "fit",
    "fit_and_truth",
    "importances",
    "learning_curve",
    "legend",
    "log_axis",
    "look",
    "mark",
    "name_axes",
    "panels",
    "parameter_axis",
    "plain",
    "predictions",
    "refits",
    "remedies",
    "reshuffled_curves",
    "signature",
    "signed_log_axis",
    "solution_path",
    "touching",
    "truth",
    "use_style",
    "validation_curve",
    "weight_plane",
    "weight_traces",
    "weights",
    "width_axis",
    "workflow",
    "zero_zone",
]
