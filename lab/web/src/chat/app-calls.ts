// A thread's latest calls that have an App. The thread itself stores only what is for the model.
import type { AppCall } from "../apps/app-call.ts";
import { nextNumber } from "./next-number.ts";
import type { View } from "./view.ts";

const MAX_CALLS = 20;

export class AppCalls {
  #kept: (View["apps"][number] & { call: AppCall })[] = [];

  get labels(): View["apps"] {
    return this.#kept.map(({ number, label }) => ({ number, label }));
  }

  add(call: AppCall): void {
    const label = `${call.tool} ${JSON.stringify(call.arguments)}`.slice(0, 80).toWellFormed();
    this.#kept = [...this.#kept, { number: nextNumber(), label, call }].slice(-MAX_CALLS);
  }

  get(number: number): AppCall | undefined {
    return this.#kept.find((each) => each.number === number)?.call;
  }
}
