// Tags that tell apart two names that read the same. wire/names.py does so for the terminal.

/** @typedef {import("./names.js").Named} Named */

const SHORTEST_TAG = 4;
const UNSEEN = /[\p{Cf}\p{Zs}\u115f\u1160\u2800]|[\ufe00-\ufe0f]/gu;

/** @param {string} name */
const look = (name) => name.normalize("NFKC").toLowerCase().replace(UNSEEN, "");

/** The start of a player's id, as much as differs from these others'.
 * @param {Named} person @param {Named[]} others */
export function idTag({ player_id }, others = []) {
  let length = SHORTEST_TAG;
  while (others.some((other) => other.player_id.startsWith(player_id.slice(0, length)))) length++;
  return `#${player_id.slice(0, length)}`;
}

/** Such as "#3fa2" if someone else `among` those shown has a name that reads the same, or else "".
 * @param {Named} person @param {Named[]} among */
export function nameTag(person, among) {
  const own = look(person.name);
  const namesakes = among.filter(
    ({ player_id, name }) => player_id !== person.player_id && look(name) === own,
  );
  return namesakes.length ? idTag(person, namesakes) : "";
}
