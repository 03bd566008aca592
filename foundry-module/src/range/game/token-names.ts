import { numbered, tokenNumbers } from "../../contracts/token-numbers";
import type { Token } from "../../contracts/wire";

/** Names the range's tokens, with a number where names repeat, as the cards do. */
export function namesOf(tokens: Token[]): (token: Token) => string {
  const numbers = tokenNumbers(tokens, true);
  return ({ id, name }) => (name ? numbered(name, numbers.get(id)) : id);
}

/** Stores each token's number in it, so that it stays when another token comes or goes. */
export function keepNumbers(tokens: Token[]): void {
  const numbers = tokenNumbers(tokens, false);
  for (const token of tokens) token.number = numbers.get(token.id) ?? token.number ?? null;
}
