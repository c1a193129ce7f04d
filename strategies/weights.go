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
	CluePosition
	ClueLooks // size, colours and font
	clueCount
)

// String is the clue's name in the output of the fitting command.
func (c Clue) String() string {
	return [clueCount]string{"Bias", "Wording", "Reworded", "Sole", "Identifier", "Address", "Hints", "Kind", "Path", "Neighbours", "Holder", "Position", "Looks"}[c]
}

// Weights gives the log-odds that each clue is worth.
type Weights [clueCount]float64

// DefaultWeights returns the weights that `go run ./bench/relocation -fit DIR` prints.
func DefaultWeights() Weights {
	return Weights{
		ClueBias: 5, ClueWording: 4, ClueReworded: 2, ClueSole: 2.5, ClueIdentifier: 4, ClueAddress: 2, ClueHints: 2,
		ClueKind: 1.5, CluePath: 2, ClueNeighbours: 2, ClueHolder: 1.5, CluePosition: 2.5, ClueLooks: 1,
	}
}

// Evidence is what speaks for and against one candidate.
type Evidence struct {
	Clues [clueCount]float64
	// Offset is the log-odds that custom strategies add, less the claims of look-alikes to the candidate.
	Offset float64
}

// LogOdds weighs the evidence: above 0, the candidate is likelier to be the element than the element is to be gone.
func (e Evidence) LogOdds(w *Weights) float64 {
	sum := e.Offset
	for clue, value := range e.Clues {
		sum += w[clue] * value
	}
	return sum
}
