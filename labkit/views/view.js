// Makes a widget of a `render` function, which works however slow the page is.
// Its other half is view.py.

const NO_NEWS = { content: { data: {} } };

// anywidget holds back a model's messages until its script has loaded. If that takes more than
// two seconds, it drops them instead, and all later ones too. So a script that finds itself late
// has messages go straight to ipywidgets' own handler, and asks the kernel for what it missed.
async function catchUpIfLate({ widget_manager: manager, get }) {
  const model = await manager.get_model(get("_id"));
  try {
    await model._handle_comm_msg(NO_NEWS);
  } catch {
    const plainModel = Object.getPrototypeOf(model.constructor).prototype;
    model.comm?.on_msg((message) => plainModel._handle_comm_msg.call(model, message));
    model.comm?.send({ method: "request_state" }, {});
  }
}

export function makeView(render) {
  return {
    initialize({ model }) {
      catchUpIfLate(model); // Not awaited, since anywidget is waiting for us.
    },
    render(context) {
      try {
        return render(context);
      } catch (error) {
        context.el.replaceChildren(); // So that view.css tells the student what to do.
        throw error;
      }
    },
  };
}
