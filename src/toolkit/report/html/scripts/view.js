/* exported currentView, changeView, watchView */

// The search, the filter, the sort and the open explanation live in the address, after its `#`.
// So a reload, Back and a bookmark all show what was there before.

function currentView() {
  return new URLSearchParams(location.hash.slice(1));
}

/**
 * @param {Record<string, string | undefined>} changes An empty value removes its key.
 * @param {boolean} isStep Whether Back undoes it.
 */
function changeView(changes, isStep = false) {
  const view = currentView();
  for (const [key, value] of Object.entries(changes)) {
    if (value) view.set(key, value);
    else view.delete(key);
  }
  history[isStep ? "pushState" : "replaceState"]({ isStep }, "", `#${view}`);
  dispatchEvent(new Event("popstate"));
}

/** @param {(view: URLSearchParams) => void} show It is called now, and after every change. */
function watchView(show) {
  addEventListener("popstate", () => show(currentView()));
  show(currentView());
}
