// What the mansion's styles need to know about the contents of its parts.
import "./estate-size.js";
import { classifyByContent } from "../tabletop/classes.js";

classifyByContent({
  ".lobby": { "has-no-teams": ".no-teams" },
  ".mansion .bar": { "has-clock": ".clock" },
  ".grounds": { "has-nine-steps": "#stairs .spent:nth-child(9)" },
  ".bureau": { "has-workings": ".workings", "has-result": ".result", "has-record": ".record" },
  ".decision": { "has-motion": ".motion" },
  ".watch-panel": { "has-two": ".watch + .watch" },
});
