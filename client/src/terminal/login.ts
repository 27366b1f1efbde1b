// `larkspur login` and `logout`.
import { notOfferedNote, serverOffer } from "@larkspur/host/catalog/offer";
import { Connection } from "@larkspur/host/connections/connection";
import { login, logout } from "@larkspur/host/connections/login";
import { type ConnectFlags, connectionOptions } from "@larkspur/host/connections/options";
import type { ServerEntry } from "@larkspur/host/entry";
import { count } from "@larkspur/platform/format";
import { printable } from "@larkspur/platform/printable";
import { notifyOnStderr } from "./display.ts";

export async function runLogin(entry: ServerEntry, flags: ConnectFlags): Promise<void> {
  const options = {
    ...connectionOptions([entry], { ...flags, login: true }),
    notify: notifyOnStderr,
  };
  const { signal } = new AbortController();
  const hasSignIn = await login(entry, { ...options, env: flags.env, login: true, signal });

  // Only the server can tell whether it takes the token.
  const server = new Connection(entry, options);
  await server.start().finally(() => server.close());
  const outcome = hasSignIn ? `Signed in to ${entry.name}` : `${entry.name} asks for no sign-in`;
  const { tools, notOffered } = serverOffer(server);
  const offered = count(tools.length, "tool") + notOfferedNote(notOffered.length);
  console.log(printable(`${outcome}. It offers ${offered}.`));
}

export async function runLogout(entry: ServerEntry, { env }: ConnectFlags): Promise<void> {
  const had = await logout(entry, env);
  console.log(printable(`${had ? "Signed out of" : "You were not signed in to"} ${entry.name}.`));
}
