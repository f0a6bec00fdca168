/* global pageData, Player */

{
  const { playerData, replays } = /** @type {{playerData: PlayerData, replays: Replay[]}} */ (
    pageData()
  );
  const player = new Player(playerData);
  const picker = document.querySelector("select#picker");
  if (picker instanceof HTMLSelectElement) {
    picker.addEventListener("change", () => player.open(replays[picker.selectedIndex]));
  }
  player.open(replays[0]);
}
