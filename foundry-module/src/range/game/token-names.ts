import { numbered, tokenNumbers } from "../../contracts/token-numbers";
import type { Token } from "../../contracts/wire";

/** What the range calls each of its tokens: numbered where names repeat, as on the cards. */
export function namesOf(tokens: Token[]): (token: Token) => string {
  const named = tokens.map(({ id, name = "", hidden = false, concealed_name = false }) => ({
    id,
    name,
    hidden,
    concealed: concealed_name,
  }));
  const numbers = tokenNumbers(named, true);
  return ({ id, name }) => (name ? numbered(name, numbers.get(id)) : id);
}
