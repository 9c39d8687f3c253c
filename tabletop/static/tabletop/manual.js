// Sends the API docs' requests as a program would: with a token if there is one, and no cookie.

const seatToken = document.getElementById("seat-token");
const personalToken = document.getElementById("personal-token");

function addressOf(form) {
  let path = form.dataset.path;
  const query = new URLSearchParams();
  for (const { name, value, dataset } of form.querySelectorAll("input")) {
    if (dataset.in === "path") path = path.replace(`{${name}}`, encodeURIComponent(value.trim()));
    else if (value) query.set(name, value);
  }
  return query.size ? `${path}?${query}` : path;
}

function credentialsFor(form) {
  const callers = form.dataset.callers.split(" ");
  if (callers.includes("personalToken") && personalToken.value) return { Authorization: `Token ${personalToken.value.trim()}` };
  if (callers.includes("seat") && seatToken.value) return { Authorization: `Bearer ${seatToken.value.trim()}` };
  return {};
}

function sitDown({ code, token }) {
  seatToken.value = token;
  for (const input of document.querySelectorAll("input[name=code]")) input.value = code;
}

async function send(form) {
  const status = form.querySelector("output");
  const shown = form.querySelector("pre");
  status.value = "";
  shown.hidden = true;
  try {
    const response = await fetch(addressOf(form), {
      method: form.dataset.method,
      headers: { "Content-Type": "application/json", ...credentialsFor(form) },
      body: form.querySelector("textarea")?.value,
      credentials: "omit",
    });
    status.value = `${response.status} ${response.statusText}`;
    if (response.headers.get("Content-Type") !== "application/json") return;
    const answer = await response.json();
    shown.textContent = JSON.stringify(answer, null, 2);
    shown.hidden = false;
    if (answer.token) sitDown(answer);
  } catch {
    status.value = status.dataset.offline;
  }
}

for (const form of document.querySelectorAll(".operation form")) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send(form);
  });
}
