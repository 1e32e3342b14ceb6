"""The course's settings for JupyterLab, which runs this file."""

from tools.lessons import ROOT, all_lessons

c = get_config()  # type: ignore[name-defined]  # noqa: F821

c.ServerApp.ip = "127.0.0.1"
# In a container or WSL, root is often the only user.
c.ServerApp.allow_root = True
# The root holds docs/ as well, which the lessons link to.
c.ServerApp.root_dir = str(ROOT)
c.LabApp.default_url = f"/lab/tree/notebooks/{all_lessons()[0].name}"
c.LabApp.app_settings_dir = str(ROOT / "tools" / "jupyter" / "settings")
