// `larkspur login` and `logout`.

import { connecting } from "../command.ts";
import { targetsIn } from "../targets.ts";

export function addLoginAndLogout(): void {
  for (const [name, description] of [
    ["login", "sign in to a server at a URL"],
    ["logout", "forget the tokens of a server at a URL"],
  ] as const) {
    connecting(`${name} <TARGET>`, description).action(
      async (target: string, { config, ...options }) => {
        const { env } = process;
        const entry = await targetsIn(env, options).one(target, config);
        const { runLogin, runLogout } = await import("@larkspur/client/terminal/login");
        await (name === "login" ? runLogin : runLogout)(entry, { ...options, env });
      },
    );
  }
}
