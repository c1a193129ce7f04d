package main

import (
	"math/rand/v2"
	"slices"
	"strings"
)

// A sheet is one page of controls.
type sheet struct {
	Scale    float64
	Paper    string
	Ink      string
	Controls []control
	// Absent are texts that are close to a control's, or inside the prose, but that no control has.
	Absent []string
	Prose  string
}

// A control is a label and how it is drawn.
type control struct {
	Text string
	// Surface is canvas, png, jpeg or shadow.
	Surface string
	// Shape is filled, pill, gradient, outline, link or underlined.
	Shape      string
	Font       string
	Size       int
	Fill, Ink  string
	PadX, PadY int
}

const controlsPerSheet = 8

// families holds labels that are easily taken for each other. A sheet shows two of a family, and is asked for a third.
var families = [][]string{
	{"Save", "Save as draft", "Save all", "Saved", "Sale"}, {"Enable alerts", "Disable alerts", "Enable", "Alerts enabled"},
	{"Page 1", "Page 7", "Page 11", "Page 17"}, {"Row 3", "Row 8", "Row 6", "Row 5"}, {"Lock", "Unlock", "Look", "Block"},
	{"Sign in", "Sign up", "Sign out", "Sign"}, {"Import", "Export", "Report", "Import data"},
	{"Pay $25.00", "Pay $26.00", "Pay $2500", "Pay"}, {"Add to basket", "Add to list", "Add", "Added to basket"},
	{"Next", "Text", "Next step", "Nest"}, {"Follow", "Unfollow", "Following", "Fellow"}, {"Open", "Reopen", "Open file", "Oven"},
	{"Send", "Resend", "Sent", "Send later"}, {"Edit", "Exit", "Edit profile", "Credit"}, {"Clear", "Clean", "Clear filters", "Close"},
	{"Upload photo", "Upload photos", "Download photo", "Upload"}, {"OK", "On", "Off", "No"}, {"Buy now", "Pay now", "Buy", "Try now"},
	{"Reply", "Apply", "Reply all", "Replay"}, {"Zoom in", "Zoom out", "Zoom", "Zoom 100%"}, {"Start", "Restart", "Star", "Start trial"},
	{"Delete account", "Delete", "Select account", "Delete accounts"}, {"Copy link", "Copy line", "Copy", "Copy list"},
	{"Place order", "Track order", "Place", "Replace order"}, {"Continue", "Discontinue", "Continue as guest", "Contribute"},
	{"Join meeting", "Join", "Leave meeting", "Join waiting list"}, {"Quantity 12", "Quantity 72", "Quantity 2", "Quantity"},
}

var (
	fonts = []string{
		"Liberation Sans", "Liberation Sans", "Liberation Serif", "Liberation Mono", "Liberation Sans Narrow",
		"DejaVu Sans", "DejaVu Serif", "DejaVu Sans Mono",
	}
	weights = []string{"normal", "normal", "normal", "bold", "bold", "italic"}
	sizes   = []int{10, 11, 12, 13, 14, 14, 15, 16, 16, 18, 20, 24, 32}
	scales  = []float64{1, 1, 1, 1.25, 1.5, 2, 3}
	// A theme is a paper and the inks that go on it.
	themes = [][]string{
		{"#ffffff", "#111111", "#0b57d0", "#b3261e", "#5f6368"}, {"#f3f4f6", "#1f2937", "#6d28d9", "#047857"},
		{"#121212", "#f5f5f5", "#8ab4f8", "#fdd663"}, {"#1e293b", "#e2e8f0", "#5eead4", "#fca5a5"}, {"#fdf6e3", "#586e75", "#cb4b16"},
	}
	fills = [][2]string{
		{"#0d6efd", "#ffffff"}, {"#198754", "#ffffff"}, {"#dc3545", "#ffffff"}, {"#ffc107", "#212529"}, {"#212529", "#f8f9fa"},
		{"#efefef", "#000000"}, {"#6f42c1", "#ffffff"}, {"#0dcaf0", "#000000"}, {"#f97316", "#ffffff"}, {"#e0e7ff", "#3730a3"}, {"#6c757d", "#ffffff"},
	}
)

// generate returns the sheets of a seed, with at least so many controls in all.
func generate(seed uint64, controls int) []sheet {
	random := rand.New(rand.NewPCG(seed, 0))
	sheets := make([]sheet, (controls+controlsPerSheet-1)/controlsPerSheet)
	for i := range sheets {
		theme := pick(random, themes)
		s := sheet{Scale: pick(random, scales), Paper: theme[0], Ink: theme[1]}
		order := random.Perm(len(families))
		for _, family := range order[:controlsPerSheet/2] {
			labels := slices.Clone(families[family])
			random.Shuffle(len(labels), func(i, j int) { labels[i], labels[j] = labels[j], labels[i] })
			s.Controls = append(s.Controls, style(random, labels[0], theme), style(random, labels[1], theme))
			s.Absent = append(s.Absent, labels[2])
		}
		random.Shuffle(len(s.Controls), func(i, j int) { s.Controls[i], s.Controls[j] = s.Controls[j], s.Controls[i] })
		mentioned := pick(random, families[order[controlsPerSheet]])
		s.Prose, s.Absent = mentioned+" is not part of this plan, so ask the owner first.", append(s.Absent, mentioned)
		sheets[i] = s
	}
	return sheets
}

func style(random *rand.Rand, text string, theme []string) control {
	c := control{
		Text:    text,
		Surface: pick(random, []string{"canvas", "canvas", "shadow", "shadow", "png", "jpeg"}),
		Shape:   pick(random, []string{"filled", "filled", "pill", "gradient", "outline", "link", "underlined"}),
		Size:    pick(random, sizes), PadX: 6 + random.IntN(16), PadY: 3 + random.IntN(10),
	}
	c.Font = pick(random, weights) + ` SIZE "` + pick(random, fonts) + `"`
	if random.IntN(8) == 0 {
		c.Text = strings.ToUpper(text)
	}
	switch c.Shape {
	case "outline", "link", "underlined":
		c.Fill, c.Ink = theme[0], pick(random, theme[1:])
	default:
		colours := pick(random, fills)
		c.Fill, c.Ink = colours[0], colours[1]
	}
	return c
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }
