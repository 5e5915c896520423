// The address of a maze: /?generator=cave&size=449x449&seed=1&fill=0.4, or /?file=name.

const RESERVED = ["generator", "size", "seed", "lang", "file"];
export const SHOWCASE = { generator: "cave", height: "449", width: "449", seed: "", options: {} };

/** The recipe in the address. Its numbers stay text: the server checks them. */
export function recipeInAddress() {
  const query = Object.fromEntries(new URLSearchParams(location.search));
  const { generator, size = SHOWCASE.height, seed } = { ...SHOWCASE, ...query };
  const [height, width = height] = size.split(/[x×]/);
  const options = Object.entries(query).filter(([name]) => !RESERVED.includes(name));
  return { generator, height, width, seed, options: Object.fromEntries(options) };
}

export const addressHasRecipe = () => new URLSearchParams(location.search).has("generator");

export function setAddress({ name, source: { recipe } }) {
  const query = new URLSearchParams(recipe ? {} : { file: name });
  if (recipe) {
    const { generator, height, width, seed, options } = recipe;
    const parts = { generator, size: `${height}x${width}`, seed, ...options };
    for (const [key, value] of Object.entries(parts)) {
      if (typeof value === "string") query.set(key, value);
    }
  }
  const lang = new URLSearchParams(location.search).get("lang");
  if (lang) query.set("lang", lang);
  if (`?${query}` !== location.search) history.replaceState(null, "", `?${query}`);
}

/** What of the address names the maze. */
export function mazeAddress() {
  const query = new URLSearchParams(location.search);
  query.delete("lang");
  return String(query);
}
