/** The fields of the cards view. */

import type { Change, Fields } from "../address";
import { USUAL_SECONDS } from "../ui/fields";

export type CardsFields = Fields<
  | "mode"
  | "rules"
  | "limit"
  | "hand1"
  | "hand2"
  | "hand3"
  | "last"
  | "by"
  | "landlord"
  | "played"
  | "leader"
  | "follower"
  | "hand"
>;

export const BLANK: CardsFields = {
  mode: "endgame",
  rules: "rlcard",
  limit: USUAL_SECONDS,
  hand1: "",
  hand2: "",
  hand3: "",
  last: "",
  by: "3",
  landlord: "1",
  played: "",
  leader: "",
  follower: "",
  hand: "",
};

/** What each question opens on. */
export const EXAMPLES: Record<string, Partial<CardsFields>> = {
  endgame: { hand1: "3455KK", hand2: "345522" },
  duet: { follower: "556789TJJQKKAA22w" },
  plays: { hand: "3334445567789TJQKK22" },
};

export interface ModeProps {
  fields: CardsFields;
  change: Change<CardsFields>;
}
