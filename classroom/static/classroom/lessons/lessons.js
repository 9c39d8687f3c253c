import "./live.js";
import "./orders.js";
import "./planner.js";
import { classifyByContent } from "../../tabletop/classes.js";

classifyByContent({
  ".table-cards": { "has-many": ":scope > :nth-child(7)" },
  ".foyer .name-tags": { "has-many": ":scope > :nth-child(32)" },
  ".cabinet div": { "has-many": ":scope > :nth-child(39)" },
  ".calls-for-help": { "has-calls": "a" },
});

// Once for each sign-in: a device that the teacher has since emptied must not come back by itself.
const entrance = document.querySelector("form[data-submits-itself]");
const signIn = entrance?.dataset.submitsItself;
if (entrance && sessionStorage.getItem(entrance.action) !== signIn) {
  sessionStorage.setItem(entrance.action, signIn);
  entrance.submit();
}
