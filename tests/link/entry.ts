/** What the tabs in Node run: the link, and the loop that plays the foes over it. */

export { createClient } from "../../foundry-module/src/link";
export { LivePlans } from "../../foundry-module/src/ui/plans/live-plans";
export { Playing } from "../../foundry-module/src/ui/plans/playing";
