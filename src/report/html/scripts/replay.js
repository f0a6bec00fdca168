/* global pageData, Player */

{
  const { shared, replays } = /** @type {{shared: Shared, replays: Replay[]}} */ (pageData());
  const player = new Player(shared);
  const picker = document.querySelector("select#picker");
  if (picker instanceof HTMLSelectElement) {
    picker.addEventListener("change", () => player.open(replays[picker.selectedIndex]));
  }
  player.open(replays[0]);
}
