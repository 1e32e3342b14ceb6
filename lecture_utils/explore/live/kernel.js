// Connects an explorer to widget.py.

const SILENCE = "The kernel does not answer. If it is not just busy, run this cell again.";

export default {
  render({ model, el }) {
    const newName = () => Math.random().toString(36).slice(2);
    let view = newName(), answer;
    model.on("msg:custom", (reply, [packet]) => reply.view === view && answer(packet));
    const ask = (at, want) => new Promise((resolve) => {
      answer = resolve;
      model.send({ view, at, want });
    });
    // The kernel sends no part to a view twice, so a view that has dropped its parts is a new one.
    const forget = () => (view = newName());
    const goTo = mountExplorer(el, model.get("description"), { ask, forget, silence: SILENCE });
    const showCurrent = () => goTo(model.get("current").setting, model.get("current").packet);
    model.on("change:current", showCurrent);
    showCurrent();
  },
};
