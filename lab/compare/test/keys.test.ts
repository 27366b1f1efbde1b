import { expect, test } from "vitest";
import { keysIn } from "../src/snapshot/keys.ts";

const KEY = "k9f3a7c1e5b2d8046";

test.for([
  [{ apiKey: KEY }, [KEY]],
  [{ text: JSON.stringify({ password: "plain-words-only" }) }, ["plain-words-only"]],
  [{ text: `HOME=/home\nAPI_TOKEN=${KEY}\n` }, [KEY]],
  [{ text: `Your new key is ${KEY}.` }, [KEY]],
  [{ text: `Use ghp_${KEY} from here on` }, [`ghp_${KEY}`]],
  [{ key: "notifications-enabled" }, []],
  [{ text: "The password is case-sensitive." }, []],
  [{ token_expires: "2026-03-01T12:00:00Z" }, []],
])("%j holds the keys %j", ([data, keys]) => {
  expect(keysIn(data).map(({ value }) => value)).toEqual(keys);
});
