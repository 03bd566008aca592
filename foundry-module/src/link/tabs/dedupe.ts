/** Decides whether a request is a new action, or the last one again. */

import type { ActionRequest, ActionResult } from "../../contracts/client";
import { actionId, randomId } from "../../contracts/ids";

const DOUBLE_CLICK_MS = 400;
/** For this long after a request failed, sending the same one again counts as a retry. */
const RETRY_MS = 120_000;

interface Submission {
  id: string;
  at: number;
  state: "flying" | "taken" | "failed";
  result: Promise<ActionResult>;
}

export class Deduplicator {
  private readonly submissions = new Map<string, Submission>();

  constructor(
    private readonly user: string,
    private readonly send: (id: string, request: ActionRequest) => Promise<ActionResult>,
  ) {}

  submit({ scripted, ...request }: ActionRequest): Promise<ActionResult> {
    const at = Date.now();
    for (const [key, old] of this.submissions)
      if (at - old.at > RETRY_MS) this.submissions.delete(key);

    const key = JSON.stringify(request);
    const last = this.submissions.get(key);
    const doubled = last?.state === "taken" && !scripted && at - last.at < DOUBLE_CLICK_MS;
    if (last && (last.state === "flying" || doubled)) return last.result;

    // A retry keeps its id, so it is the same shot if the failed try did reach the bridge.
    const again = last?.state === "failed";
    const id = again ? last.id : randomId();
    const submission: Submission = { id, at, state: "flying", result: this.send(id, request) };
    if (again) {
      submission.result = submission.result.then((result) => {
        if (result.state !== "nothing") return result;
        // That try has been cancelled or undone since, so this one is a shot of its own.
        submission.id = randomId();
        return this.send(submission.id, request);
      });
    }
    this.submissions.set(key, submission);
    submission.result.then(
      ({ state }) => {
        if (state === "refused") this.submissions.delete(key);
        submission.state = "taken";
      },
      () => {
        submission.state = "failed";
      },
    );
    return submission.result;
  }

  /** Notes that a failed request's outcome was applied after all, so a repeat is a new shot. */
  landed(outcome: string): void {
    for (const submission of this.submissions.values()) {
      if (submission.state === "failed" && actionId(this.user, submission.id) === outcome)
        submission.state = "taken";
    }
  }
}
