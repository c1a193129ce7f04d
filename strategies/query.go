package strategies

// Need is what a call requires of its element.
type Need int

// The needs of calls.
const (
	NeedAny    Need = iota // reads, waits and assertions
	NeedClick              // Click, Hover, Tap and other pointer actions
	NeedType               // Fill, Type, Clear
	NeedCheck              // Check, Uncheck, SetChecked
	NeedSelect             // SelectOption
	NeedUpload             // SetInputFiles
	NeedFrame              // the link of a frame locator
)

// A Query says what is known of the call besides the fingerprint.
type Query struct {
	Need Need
	// ByText is set when the locator finds the element by its text, name, label or placeholder.
	ByText bool
	// ReadsText is set when the call reads or checks the element's own text or value.
	// That text is then an expected value, and never helps to choose the element.
	ReadsText bool
	// Others are elements that the baseline or the test knows to be different ones.
	Others []Element
	// Eligible limits the candidates to the locator's scope and state; nil admits all.
	Eligible func(Element) bool
	// Strategies replaces the built-in set when not nil.
	Strategies []Strategy
	// Weights replaces DefaultWeights when not nil.
	Weights *Weights
}

// A Strategy compares one aspect of two elements.
type Strategy interface {
	// Name is how settings and reports call the strategy.
	Name() string
	// Compare rates the likeness from 0 to 1 and says why. With nothing to go by, ok is false.
	Compare(recorded, candidate *Element) (likeness float64, reason string, ok bool)
}

// A Share is one strategy's part in a score.
type Share struct {
	Strategy string `json:"strategy"`
	// Score runs from 0 to 100; the weights of a candidate's shares add up to 1.
	Score  int     `json:"score"`
	Weight float64 `json:"weight"`
	Reason string  `json:"reason,omitempty"`
}

// Doubt names the rule that holds a candidate's score down.
type Doubt string

// The reasons not to heal.
const (
	DoubtNone      Doubt = ""
	DoubtUnlike    Doubt = "unlike"        // too little in common
	DoubtAmbiguous Doubt = "ambiguous"     // another candidate is as good
	DoubtOther     Doubt = "other element" // a look-alike, another record or a placeholder
	DoubtMeaning   Doubt = "meaning"       // an opposite, a negation, another number, name or state
	DoubtReworded  Doubt = "reworded"      // nothing vouches for the new wording
	DoubtWrongPage Doubt = "wrong page"
)

// A Candidate is an element that may be the recorded one.
type Candidate struct {
	Element Element `json:"element"`
	// Score runs from 0 to 100, and already reflects every doubt.
	Score   int      `json:"score"`
	Doubt   Doubt    `json:"doubt,omitempty"`
	Reasons []string `json:"reasons,omitempty"`
	Shares  []Share  `json:"shares,omitempty"`
	// Evidence is what the score was made from. It serves to fit weights, and is not stored.
	Evidence Evidence `json:"-"`
}
