import type { Bench, Check, Reply, Server } from "../../src/api.ts";

const CHOICES = ["soup", "curry", "salad"];
const VIEW_TYPE = "text/html;profile=mcp-app";

interface Ui {
  resourceUri?: unknown;
  visibility?: unknown;
  csp?: object;
}

const uiOf = (holder: unknown): Ui | undefined => Object(holder)._meta?.ui;

export default function checks({ server, copy, folder, random, expect }: Bench): Check[] {
  const { word, integer } = random;
  // The logo's address is only declared. Nothing fetches it.
  const origin = `https://${word()}.example:${integer(1024, 9999)}`;
  const logo = `${origin}/${word()}.png`;
  const mine = server({ env: { LOGO_URL: logo } });
  const votes = Object.fromEntries(CHOICES.map((choice) => [choice, 0]));

  /** Finds and reads the view, as a host does. */
  async function viewOf(from: Server): Promise<{ uri: string; content: Record<string, string> }> {
    const uri = `${uiOf(await from.tool("show_poll"))?.resourceUri}`;
    expect(uri.startsWith("ui://"), "a _meta.ui.resourceUri that begins with ui://");
    const { ok, result } = await from.read(uri);
    const [content, ...more] = [result.contents].flat();
    expect(ok && content && more.length === 0, "a resource with one content");
    return { uri, content: Object(content) };
  }

  /** What the view may reach, such as `resourceDomains https://example.com`. */
  async function declaredBy(from: Server): Promise<string> {
    const { uri, content } = await viewOf(from);
    const ui = uiOf(content) ?? uiOf((await from.resources()).find((each) => each.uri === uri));
    const lists = Object.entries(ui?.csp ?? {}).filter(([, domains]) => `${domains}` !== "");
    const shown = lists.map(([kind, domains]) => `${kind} ${JSON.stringify(domains)}`);
    return shown.join(", ") || "no domain";
  }

  function expectPoll({ result }: Reply): void {
    const poll = Object(result.structuredContent);
    expect(
      poll.question && poll.logo === logo && CHOICES.every((c) => poll.votes?.[c] === votes[c]),
      `structuredContent with the question, the logo and the votes ${JSON.stringify(votes)}`,
    );
  }

  return [
    {
      name: "show_poll names a view that a host can draw",
      hint: `Register a resource at the URI that the tool names. Its content needs the MIME type ${VIEW_TYPE}, since plain text/html is no App.`,
      async run() {
        const { content } = await viewOf(mine);
        expect(content.mimeType?.replaceAll(" ", "") === VIEW_TYPE, `the MIME type ${VIEW_TYPE}`);
      },
    },
    {
      name: "The view is view.html, wherever the server is started",
      hint: 'A relative path starts from the working folder. Read new URL("view.html", import.meta.url).',
      async run() {
        const html = `<!doctype html><p>${word()} café</p>`;
        const from = copy({ "view.html": html });
        expect(from, "a view.html beside the server", "no such file");
        const { content } = await viewOf(server({ from, cwd: folder() }));
        const text = content.text ?? Buffer.from(content.blob ?? "", "base64").toString();
        expect(text === html, `the text of this copy's view.html, ${html}`);
      },
    },
    {
      name: "Both tools give the view its data",
      hint: "The view redraws from the result of vote too. Return structuredContent from both tools.",
      async run() {
        expectPoll(await mine.call("show_poll"));
        for (let left = integer(3, 6); left > 0; left--) {
          const choice = CHOICES[integer(0, CHOICES.length - 1)] ?? "";
          const reply = await mine.call("vote", { choice });
          votes[choice] = (votes[choice] ?? 0) + 1;
          expectPoll(reply);
        }
        expectPoll(await mine.call("show_poll"));
      },
    },
    {
      name: "A host with no Apps still gets the votes",
      hint: "The model can't see the view, and neither can a terminal. Keep the counts in the text.",
      async run() {
        const { result } = await mine.call("show_poll");
        const text = [result.content].flat().map((block) => Object(block).text);
        for (const [choice, count] of Object.entries(votes)) {
          const pair = new RegExp(`${choice}\\D*${count}\\b|\\b${count}\\D*${choice}`, "i");
          expect(pair.test(text.join(" ")), `a text that gives ${choice} its count, ${count}`);
        }
      },
    },
    {
      name: "The view can vote, and the model can't",
      hint: 'With no visibility, both may call a tool. Give vote _meta: { ui: { visibility: ["app"] } }, and leave show_poll to the model.',
      async run() {
        const seenBy = async (name: string): Promise<unknown> =>
          uiOf(await mine.tool(name))?.visibility ?? ["model", "app"];
        expect(JSON.stringify(await seenBy("vote")) === '["app"]', 'the visibility ["app"]');
        expect(`${await seenBy("show_poll")}`.includes("model"), "a tool that the model can see");
      },
    },
    {
      name: "The view may load from the logo's origin, and from nowhere else",
      hint: "An origin has a scheme, a host and a port, and no path or wildcard. new URL(logo).origin gives it. With no logo, declare nothing.",
      async run() {
        const wanted = `resourceDomains ["${origin}"]`;
        const withLogo = await declaredBy(mine);
        expect(withLogo === wanted, wanted, withLogo);
        const without = await declaredBy(server({ env: { LOGO_URL: undefined } }));
        expect(without === "no domain", "no domain, since there is no logo", without);
      },
    },
  ];
}
