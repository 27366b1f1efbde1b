// What every view is given.
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Replies } from "../src/api.ts";
import type { Status } from "../src/lab-server.ts";
import type { Place } from "./place.ts";

type Known = Replies["servers"] & Pick<Replies["status"], "revision" | "calls">;

export interface Lab extends Known {
  place: Place;
  /** Gives nothing once the lab itself can't be reached. */
  statusOf: (id: string) => Status | undefined;
  /** The ids under a name in the URL, less any that the lab does not have. */
  idsAt: (name: string, usual: string[]) => string[];
  nameOf: (id: string) => string;
  /** Asks for the status now. */
  refresh: () => void;
}

export const LabContext = createContext<Lab | undefined>(undefined);

export function useLab(): Lab {
  return useContext(LabContext) as Lab;
}
