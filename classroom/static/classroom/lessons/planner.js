// The lesson's running order.
const order = document.getElementById("running-order");

function tally() {
  const games = [...order.children];
  document.getElementById("minutes").textContent = games.reduce((sum, game) => sum + Number(game.dataset.minutes), 0);
  const chosen = games.map((game) => game.querySelector("input").value);
  for (const button of document.querySelectorAll("[data-add]")) {
    button.disabled = games.length >= Number(order.dataset.most);
    // On a phone, the running order is out of sight while games are added.
    const places = chosen.flatMap((key, index) => (key === button.dataset.add ? index + 1 : []));
    button.previousElementSibling.textContent = places.join(", ");
  }
}

if (order) {
  tally();
  document.addEventListener("htmx:afterSwap", tally);
  document.addEventListener("click", ({ target }) => {
    const [game, heading] = [target.closest("li"), document.getElementById("running-order-title")];
    if (target.matches("[data-add]")) order.append(game.querySelector("template").content.cloneNode(true));
    if (target.matches("[data-earlier]")) game.after(game.previousElementSibling);
    if (target.matches("[data-drop]")) game.remove();
    if (target.matches("[data-drop], :first-child > [data-earlier]")) heading.focus();
    tally();
  });
}
