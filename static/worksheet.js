document.querySelector("#print").addEventListener("click", () => print());

document.querySelector("#per").addEventListener("change", ({ target }) => {
  const url = new URL(location.href);
  url.searchParams.set("per", target.value);
  location.replace(url);
});
