/* exported currentView, changeView, watchView, keepPlace */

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
  history[isStep ? "pushState" : "replaceState"]({ ...history.state, isStep }, "", `#${view}`);
  dispatchEvent(new Event("popstate"));
}

/** @param {(view: URLSearchParams) => void} show It is called now, and after every change. */
function watchView(show) {
  addEventListener("popstate", () => show(currentView()));
  show(currentView());
}

/**
 * Brings a reload and Back to where `scroller` stood. Browsers do so only for the page as a whole.
 * @param {HTMLElement} scroller
 */
function keepPlace(scroller) {
  scroller.scrollTo(history.state?.place ?? {});
  const save = () => {
    const place = { left: scroller.scrollLeft, top: scroller.scrollTop };
    history.replaceState({ ...history.state, place }, "");
  };
  // Browsers limit how often the history may change, so this waits for the end of a scroll.
  scroller.addEventListener("scrollend", save);
  scroller.addEventListener("click", save, { capture: true });
}
