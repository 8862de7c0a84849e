// The notebook widget. `_figure.py` appends this file to carom.js, which defines <carom-scene>.

export default {
  render({ model, el }) {
    const figure = () => el.querySelector("carom-scene");
    const show = () => figure().setAttribute("show", model.get("show"));
    const color = () => figure().setAttribute("color-by", model.get("color_by") ?? "");
    const start = () => {
      const [element, script] = ["carom-scene", "script"].map((name) => document.createElement(name));
      script.type = "application/toml";
      script.textContent = model.get("scene");
      element.append(script);
      // Keeps the figure's keys from being taken as the notebook's shortcuts.
      element.dataset.lmSuppressShortcuts = "true";
      element.style.maxWidth = "720px";
      el.replaceChildren(element);
      show();
      color();
    };
    start();
    model.on("change:scene", start);
    model.on("change:show", show);
    model.on("change:color_by", color);
  },
};
