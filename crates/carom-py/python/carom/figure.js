// The notebook widget. `_figure.py` appends this file to carom.js, which defines <carom-scene>.

export default {
  render({ model, el }) {
    const figure = document.createElement("carom-scene");
    const show = () => figure.setAttribute("show", model.get("show"));
    const color = () => figure.setAttribute("color-by", model.get("color_by") ?? "");
    // Keeps the figure's keys from being taken as the notebook's shortcuts.
    figure.dataset.lmSuppressShortcuts = "true";
    figure.style.maxWidth = "720px";
    figure.scene = model.get("state") || model.get("scene");
    show();
    color();
    el.replaceChildren(figure);
    model.on("change:scene", () => Object.assign(figure, { paused: false, scene: model.get("scene") }));
    // Python has set the clock, so the figure shows that moment and waits for Play.
    model.on("change:state", () => Object.assign(figure, { paused: true, scene: model.get("state") }));
    model.on("change:show", show);
    model.on("change:color_by", color);
  },
};
