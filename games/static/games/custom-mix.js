// Stops a shift of no cases at the form, where the numbers can still be changed.
const form = document.querySelector(".custom-mix");
const counts = [...form.querySelectorAll("[type=number]")];

form.addEventListener("input", () => {
  const isEmpty = counts.every((count) => !Number(count.value));
  counts[0].setCustomValidity(isEmpty ? form.dataset.empty : "");
});
