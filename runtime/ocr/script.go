package ocr

import (
	_ "embed"

	"github.com/healfix/healfix/runtime/facts"
)

var (
	//go:embed memory.js
	memoryJS string
	//go:embed layout.js
	layoutJS string
	//go:embed surface.js
	surfaceJS string
	//go:embed watch.js
	watchJS string
	//go:embed probe.js
	probeJS string
	//go:embed tour.js
	tourJS string
	//go:embed operate.js
	operateJS string
)

// pageScript is a function that performs one operation of operate.js.
var pageScript = "(rootAndFrames, query) => {\n" +
	facts.InOneScope(memoryJS+layoutJS+surfaceJS+watchJS+probeJS+tourJS+operateJS) +
	"return operate(rootAndFrames, query);\n}"
