// The steps are drawn to the space that they are given, at the table and in a replay.
import { classifyByContent, classifyBySize } from "../tabletop/classes.js";

classifyBySize(".estate", { "is-narrow": ({ width }) => width <= 630, "is-short": ({ height }) => height <= 520 });
classifyByContent({ ".staircase": { "has-three-steps": ".spent[data-step='3']" } });
