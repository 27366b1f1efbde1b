// The made-up examples that `intent.ts` gives the model to continue, one list for each question.

export const ACTIONS = `Messages to an assistant, and what it must do: create something new, add to something, replace, remove or send something, only answer, or ignore the message.

Message: when's the next train to Leeds
Action: answer

Message: We've moved house. Throw out the old address.
Action: remove

Message: I almost wiped my photos last week, haha
Action: ignore

Message: could you stick eggs on the shopping list?
Action: add

Message: Read out the playlist, and leave it as it is.
Action: answer

Message: please do not cancel the dentist
Action: ignore

Message: Did I send the letter? How would I send it?
Action: answer

Message: and text it to Sam
Action: send

Message: My lesson should be at five, not four
Action: replace

Message: there's no reason to print it
Action: ignore

Message: look up invoice 88
Action: answer

Message: Any seats for the late show? I'll take two.
Action: create

Message: ok, lovely
Action: ignore

Message: That playlist can go, I never play it. Keep the others.
Action: remove

Message: how do you erase a playlist?
Action: answer

Message: my packing list also needs socks and a charger
Action: add

Message: Can you call off my lesson?
Action: remove

Message: Don't pay it yet, I may still need the money.
Action: ignore

Message: A guest wants to cancel her court. Is that allowed?
Action: answer

Message: Work out my share of the bill and save it as a spreadsheet called Dinner
Action: create

Message: Pull up the address list
Action: answer

Message: Gate code is 5521, keep that somewhere
Action: create

Message: Find the pool's hours, then put them at the foot of my diary
Action: add

Message: remind me what I put in the diary for May
Action: answer

Message: Make the alarm say just Gym instead
Action: replace`;

export const MANNERS = `Messages to an assistant. Each asks it to create something new, to append to what is there, or to overwrite what is there.

Message: could you stick eggs on the shopping list?
Action: append

Message: start a playlist called Gym
Action: create

Message: Make the alarm say just Gym instead
Action: overwrite

Message: Gate code is 5521, keep that in a new memo
Action: create

Message: my packing list also needs socks
Action: append

Message: Wipe my diary for today and put this: rest
Action: overwrite

Message: oh and milk too
Action: append

Message: and save it as a spreadsheet named Dinner
Action: create

Message: Swap the whole text of my signature for: Best, Sam
Action: overwrite

Message: then put them at the foot of my diary
Action: append

Message: new list, Camping: tent and torch
Action: create

Message: three more for my Errands: stamps, bank, vet
Action: append`;

export const PLACES = `Messages to an assistant, each with the name of the place where something is to be put, if the message gives one.

Message: could you stick eggs on the end of my Weekend shopping list?
Name: Weekend shopping

Message: oh and milk too
Name: none

Message: put 'book the car in' on my jobs list
Name: jobs

Message: and save it as a spreadsheet called Dinner bill.
Name: Dinner bill

Message: Gate code is 5521, keep that in a new memo
Name: none

Message: the Errands page also needs stamps
Name: Errands

Message: add "Bring a torch" to that one
Name: none

Message: then put the answer at the foot of my Club rules memo
Name: Club rules

Message: Please put one more line in my Training plan note: "Stretch first."
Name: Training plan

Message: add to my groceries: ask Sam about the cake
Name: groceries

Message: Find the fee, and start a note called Club costs with it.
Name: Club costs`;

export const TOPICS = `Messages to an assistant. Some bring up a new topic. Some are a follow-up, which asks for more and makes sense only after an earlier message. A closing asks for nothing.

Message: when's the next train to Leeds
Kind: new

Message: and to York?
Kind: follow-up

Message: great, cheers
Kind: closing

Message: how long is it?
Kind: follow-up

Message: How much does a guest pay?
Kind: new

Message: sorry, I meant court 4
Kind: follow-up

Message: what's on my shopping list
Kind: new

Message: ok, I'll leave it then. thanks
Kind: closing

Message: no, use the other one
Kind: follow-up

Message: pool opening hours
Kind: new

Message: What about Sunday, then?
Kind: follow-up

Message: never mind
Kind: closing`;

export const EFFECTS = `Tools of an assistant. Some change or send something, and the others only read or calculate.

Tool: find_train
Description: Find trains between two stations.
Effect: reads

Tool: cancel_lesson
Description: Cancels a lesson.
Effect: changes

Tool: circle_area
Description: Calculate the area of a circle.
Effect: reads

Tool: text
Description: Send a text message to a contact.
Effect: changes

Tool: download_timetable
Description: Fetches the timetable and converts it to a list.
Effect: reads

Tool: list.add
Description: Put an item on the shopping list
Effect: changes

Tool: roll_dice
Description: Generate the throw of a die.
Effect: reads`;

export const SETTINGS = `Settings of tools. Some destroy what was there before, some add to it, and the others do neither.

Setting: "position": "last"
Effect: adds

Setting: "permanent": true
Effect: destroys

Setting: "if_exists": "fail"
Effect: neither

Setting: "on_conflict": "replace"
Effect: destroys

Setting: "seats": 2
Effect: neither

Setting: "strategy": "merge"
Effect: adds

Setting: "kind": "new"
Effect: neither

Setting: "history": "clear"
Effect: destroys

Setting: "update": "extend"
Effect: adds`;

export const DAYS = `Messages, each with the words in it that say which day.

Message: Book the tennis court for six on Thursday.
Day: Thursday

Message: any trains to Leeds tomorrow morning?
Day: tomorrow

Message: Move my lesson to Monday 14 June
Day: Monday 14 June

Message: what's on at the cinema tonight
Day: tonight

Message: How much does a guest pay?
Day: none

Message: what did I spend last Tuesday?
Day: last Tuesday

Message: two seats, Saturday, late show
Day: Saturday`;

export const CHOICES = `Tools of an assistant, a message from a user, and the tool that does what the user asks.

- find_train: Find trains between two stations.
- play: Play a song or an album.
Message: Put on some Miles Davis, please.
Tool: play

- cancel: Cancel a booking.
- book: Book a court, or move a booking.
Message: I booked for six but I'm ill. Scrap it.
Tool: cancel`;

export const TASKS = `Messages to an assistant. Where a message gives a second task, a bar is put before it.${[
  "Get the guest fee | and text it to Sam.",
  "stick eggs and milk on the shopping list",
  "I've missed the bus. Find the next train | then set an alarm for it",
  "We've moved house. Throw out the old address, please.",
  "what's on at the cinema? | Email me the list",
  "text Sam: lock up and post the keys",
  "how long is the album, | and when does the pool open?",
  "Work out my share of the bill | and pay it from my savings.",
]
  .map((tasks) => `\n\nMessage: ${tasks.replace(" |", "")}\nTasks: ${tasks}`)
  .join("")}`;
