// What the mansion's styles need to know about the contents of its parts.
import "./estate-size.js";
import { classifyByContent } from "../tabletop/classes.js";

classifyByContent({
  ".lobby": { "has-no-teams": ".no-teams" },
  ".mansion .bar": { "has-clock": ".clock" },
  ".grounds": { "has-nine-steps": "#stairs .spent[data-step='9']" },
  ".side-panel": { "has-turn": ".turn", "has-result": ".result", "has-record": ".record-entry" },
  ".decision": { "has-proposal": ".proposed" },
  ".watch-panel": { "has-two": ".watch + .watch h3" },
  ".watch": { "has-mystery": "h3", "has-guess": ".judged" },
});
