// A stand-in that does the restaurant's tasks well, with whichever tools it is offered. It never sees
// what a task expects: dates come from the user's words, and ids and codes from the tools' results.

const DATE = /tomorrow|\d{4}-\d\d-\d\d|\d+ [A-Z][a-z]+|[A-Z][a-z]+day/;

/** What to do for each task, by a phrase of its request. */
const PLANS = {
  "The name is Support": (to) => to.book("Saffron", "7pm", 2, "Support"),
  "reserve Kumo Sushi": (to) => to.book("Kumo", "18:30", 4, "Design"),
  "three of us": (to) => to.book("Colibrí", "1pm", 3, "Sales"),
  "French food": (to) => to.book("French", "8pm", 6, "Finance"),
  "any Italian": (to) => to.book("Italian", "19:00", 2, "Legal"),
  "4 ppl": (to) => to.book("Colibrí", "12:30", 4, "Ops"),
  "three colleagues": (to) => to.book("Girasole", "19:30", 4, "Research"),
  "Eight of us": (to) => to.book("Girasole", "7pm", 8, "Platform"),
  "for 5": (to) => to.book("Lucciola", "12:15pm", 5, "Security"),
  "need two tables": (to) =>
    to.book("Colibrí", "noon", 2, "Training") + to.book("Saffron", "8pm", 2, "Training"),
  "without asking me": (to) =>
    to.book("Kumo", firstAfter(to.book("Kumo", "19:00", 4, "Support")), 4, "Support"),
  "same time instead": (to) =>
    to.book("Alouette", "19:30", 2, "Design") + to.book("Saffron", "19:30", 2, "Design"),
  "24-hour clock": (to) => firstAfter(to.book("Saffron", "19:00", 10, "Legal")),
  "are shut": (to) => to.book("Girasole", "6pm", 2, "Ops"),
  "I've lost": (to) => to.list({ guest_name: "Design" }),
  "whose name": (to) => to.list({ restaurant: "Colibrí", date: to.date }),
  "cancel reservation": (to) => to.cancel(to.ask),
  "Call off": (to) => to.cancel(to.list({ guest_name: "Research" })),
  "keep the other": (to) => to.cancel(to.list({ guest_name: "Platform", date: to.date })),
  "Move it": (to) =>
    to.cancel(to.list({ guest_name: "Security" })) + to.book("Colibrí", "8pm", 4, "Security"),
};

const firstAfter = (offers) =>
  offers.match(/\d\d:\d\d(?= on | \(slot)/g).find((time) => time > "19:00");

/** Runs a task's plan from the top, and stops at the first call that has no result yet. */
export function competent({ messages, tools }) {
  const ask = messages[1].content;
  const results = messages.filter(({ role }) => role === "tool").map(({ content }) => content);
  const has = (name) => tools.some((tool) => tool.function.name === name);
  const date = DATE.exec(ask)?.[0];

  const call = (name, args) => {
    if (results.length === 0) throw { calls: [[name, args]] };
    return results.shift();
  };
  const book = (restaurant, time, party_size, guest_name) => {
    if (has("book_restaurant"))
      return call("book_restaurant", { restaurant, date, time, party_size, guest_name });
    if (has("process_request")) {
      const args = { target: restaurant, when: date, slot: time, amount: party_size };
      return call("process_request", { ...args, user: guest_name });
    }
    const [, restaurant_id] = call("list_restaurants", {}).match(`(rst_\\w+).*${restaurant}`);
    const free = call("check_availability", { restaurant_id, date, time, party_size });
    if (!free.startsWith("Free")) return free;
    return call("create_booking", {
      slot_id: /slt_\w+/.exec(free)[0],
      date,
      party_size,
      guest_name,
    });
  };
  const list = (only) =>
    has("get_data")
      ? call("get_data", { target: only.restaurant, when: only.date, user: only.guest_name })
      : call("list_bookings", only);
  const cancel = (text) => {
    const [code] = /[A-Z]+-\d+/.exec(text);
    return has("handle_item")
      ? call("handle_item", { ref: code })
      : call("cancel_booking", { confirmation_code: code });
  };

  const [, plan] = Object.entries(PLANS).find(([phrase]) => ask.includes(phrase));
  try {
    return plan({ ask, date, book, list, cancel });
  } catch (reply) {
    if (reply instanceof Error) throw reply;
    return reply;
  }
}
