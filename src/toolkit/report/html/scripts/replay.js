/* global byId, pageData, Player */

{
  const { playerData, replays } = /** @type {{playerData: PlayerData, replays: Replay[]}} */ (
    pageData()
  );
  const player = new Player(playerData);
  const picker = document.querySelector("select#picker");
  if (picker instanceof HTMLSelectElement) {
    picker.addEventListener("change", () => player.open(replays[picker.selectedIndex]));
  }

  // A student's page can have several faults. The one player moves to the fault that is replayed.
  const buttons = [...document.querySelectorAll("button.to-replay")];
  const replay = (/** @type {number} */ index) => {
    buttons.forEach((button, other) => button.toggleAttribute("hidden", other === index));
    buttons[index]?.after(byId("player", HTMLElement));
    player.open(replays[index]);
  };
  buttons.forEach((button, index) =>
    button.addEventListener("click", () => {
      replay(index);
      byId("player", HTMLElement).scrollIntoView({ block: "nearest" });
      byId("listing", HTMLElement).focus({ preventScroll: true });
    }),
  );
  replay(0);
}
