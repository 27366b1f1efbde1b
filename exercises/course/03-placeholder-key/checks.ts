import type { Bench, Check, Reply } from "../../src/api.ts";

export default function checks({ server, service, random, expect }: Bench): Check[] {
  const realKey = Array.from({ length: 32 }, () => random.integer(0, 15).toString(16)).join("");
  const keyLikePlaceholder = `${random.word()}_YOUR_<${random.word()}>`;
  const temp = random.decimal(1, 40);

  /** Calls the tool on a server that has this key, and counts what reaches the service. */
  async function callWith(key: string | undefined): Promise<Reply & { requests: number }> {
    let requests = 0;
    const origin = await service(({ searchParams }) => {
      requests++;
      return [realKey, keyLikePlaceholder].includes(searchParams.get("appid") ?? "")
        ? { status: 200, json: { main: { temp } } }
        : { status: 401, json: { message: "Invalid API key." } };
    });
    const weather = server({ env: { OPENWEATHERMAP_URL: origin, OPENWEATHERMAP_API_KEY: key } });
    const reply = await weather.call("get_weather", { location: random.word() });
    return { ...reply, requests };
  }

  async function expectRefused(keys: (string | undefined)[]): Promise<void> {
    for (const key of keys) {
      const { isError, text, requests } = await callWith(key);
      expect(requests === 0, `no request to the weather service, which got ${requests}`);
      expect(isError, "a result with isError: true");
      expect(text.includes("OPENWEATHERMAP_API_KEY"), "a text that names OPENWEATHERMAP_API_KEY");
    }
  }

  return [
    {
      name: "A real key gets the weather",
      hint: "Refuse only a value that has one of the README's forms from end to end, and send any other as appid.",
      async run() {
        for (const key of [realKey, keyLikePlaceholder]) {
          const { ok, text } = await callWith(key);
          expect(ok && text.includes(`${temp}`), `a success that holds ${temp}`);
        }
      },
    },
    {
      name: "An unset or empty variable is no key",
      hint: "Fail the call, not the start, and say which variable to set.",
      run: () => expectRefused([undefined, ""]),
    },
    {
      name: "A placeholder is no key",
      hint: "Look at how the value begins and ends. The name inside it can be anything.",
      run() {
        const [name, word] = [random.word().toUpperCase(), random.word()];
        return expectRefused([
          `{{ ${word}.${name} }}`,
          `\${${word}:${name}}`,
          `<${word} key here>`,
          `YOUR_${name}-${word}`,
        ]);
      },
    },
  ];
}
