/** What the windows use of cards. */

export { story } from "./story";
export { ruleTag, trace } from "./trace";
