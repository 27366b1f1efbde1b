/** An answer is wrong. This ends one check. */
export class CheckFailure extends Error {}

/** The learner's program crashed or hung. This ends the run, since every check would say the same. */
export class ProgramFailure extends Error {}

/** What passed between one check and the learner's program, kept to explain a failure. */
export class Evidence {
  sent: string[] = [];
  received: unknown = "nothing";
  /** A fault that would fail every check. If this one fails, it is the hint, and ends the run. */
  cause: string | undefined;

  /** Notes a step, unless it is already there, as the way a server was started may be. */
  once(step: string): void {
    if (!this.sent.includes(step)) this.sent.push(step);
  }

  send(step: string): void {
    this.sent.push(step);
    this.received = "nothing";
  }

  fail(expected: string, received: unknown = this.received): never {
    this.received = received;
    throw new CheckFailure(expected);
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

/** Variables as a learner would type them before a command. */
export function settings(env: Record<string, string | undefined>): string {
  return Object.entries(env)
    .map(([name, value]) => (value === undefined ? `no ${name}` : `${name}='${value}'`))
    .join(", ");
}
