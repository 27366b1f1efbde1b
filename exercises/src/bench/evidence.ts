/** The answer is wrong. This error ends only the current check. */
export class CheckFailure extends Error {
  /** Advice on this very mistake, in place of the check's own. */
  hint?: string;
}

/** The learner's program crashed or hung. This ends the run, since every check would say the same. */
export class ProgramFailure extends Error {}

/** What one check sent to the learner's program and received from it, kept to explain a failure. */
export class Evidence {
  sent: string[] = [];
  received: unknown = "nothing";
  /**
   * A fault that would fail every check. If the current check fails, this replaces its hint, and
   * the other checks are skipped.
   */
  cause: string | undefined;

  /** Records a step unless it is already recorded, such as how a server was started. */
  sendOnce(step: string): void {
    if (!this.sent.includes(step)) this.sent.push(step);
  }

  send(step: string): void {
    this.sent.push(step);
    this.received = "nothing";
  }

  fail(expected: string, received: unknown = this.received, hint?: string): never {
    this.received = received;
    throw Object.assign(new CheckFailure(expected), { hint });
  }

  /** Does the work once, and gives each check that asks for it the same evidence. */
  shared<Result>(work: (evidence: Evidence) => Promise<Result>): () => Promise<Result> {
    const own = new Evidence();
    let done: Promise<Result> | undefined;
    return () => {
      done ??= work(own);
      return done.finally(() => {
        this.sent = [...own.sent];
        this.received = own.received;
      });
    };
  }

  clear(): void {
    this.sent = [];
    this.cause = undefined;
    this.received = "nothing";
  }
}

/** Describes environment variables for a report, as in `PORT='0', no ALLOWED_HOST`. */
export function describeVariables(env: Record<string, string | undefined>): string {
  return Object.entries(env)
    .map(([name, value]) => (value === undefined ? `no ${name}` : `${name}='${value}'`))
    .join(", ");
}
