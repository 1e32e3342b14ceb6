// Replaces Sphinx's script, which marks the words of a search on the page that it leads to. It would
// put its marks inside formulas before they are typeset, and it fails on the theme's icons.
const SPHINX_HIGHLIGHT_ENABLED = false;
