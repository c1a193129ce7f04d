package strategies

// A Clue is one sort of evidence for or against a candidate.
type Clue int

// The clues. Each has a value from -1 to 1, and 0 where the facts are missing.
const (
	ClueBias       Clue = iota // always -1: the element may be gone
	ClueWording                // how much of the name or text stayed
	ClueReworded               // how much of it changed
	ClueSole                   // the wording stayed, and nothing else had it
	ClueIdentifier             // id, test id or name attribute
	ClueAddress                // href or src
	ClueHints                  // words of ids, classes, data attributes and icons, by their rarity
	ClueKind                   // role, tag and type
	CluePath                   // the chain of ancestors
	ClueNeighbours             // the text on both sides
	ClueHolder                 // record, heading, landmarks
	ClueSlot                   // the same tag between the very same texts
	ClueCompany                // the place among the look-alikes that were found again
	ClueStrayed                // outside the recorded container, which is still there
	CluePosition
	ClueLooks // size, colours and font
	clueCount
)

// String is the clue's name in the output of the fitting command.
func (c Clue) String() string {
	return [clueCount]string{"Bias", "Wording", "Reworded", "Sole", "Identifier", "Address", "Hints", "Kind", "Path", "Neighbours", "Holder", "Slot", "Company", "Strayed", "Position", "Looks"}[c]
}

// Weights gives the log-odds that each clue is worth.
type Weights [clueCount]float64

// DefaultWeights returns the weights that `go run ./bench/relocation -fit DIR` prints.
func DefaultWeights() Weights {
	return Weights{
		ClueBias:       2.5,
		ClueWording:    3.7,
		ClueReworded:   2.6,
		ClueSole:       2.5,
		ClueIdentifier: 3.6,
		ClueAddress:    2.3,
		ClueHints:      2.2,
		ClueKind:       1.5,
		CluePath:       1.4,
		ClueNeighbours: 1.3,
		ClueHolder:     0.8,
		ClueSlot:       2.9,
		ClueCompany:    1.9,
		ClueStrayed:    2.1,
		CluePosition:   2.5,
		ClueLooks:      1.1,
	}
}

// Evidence is what speaks for and against one candidate.
type Evidence struct {
	Clues [clueCount]float64
	// Custom is the log-odds that custom strategies add.
	Custom float64
	// Offset is the log-odds that the candidate loses to the claims of look-alikes, and by being hidden.
	Offset float64
}

// LogOdds weighs the evidence: above 0, the candidate is likelier to be the element than the element is to be gone.
func (e Evidence) LogOdds(w *Weights) float64 {
	sum := e.Custom + e.Offset
	for clue, value := range e.Clues {
		sum += w[clue] * value
	}
	return sum
}
