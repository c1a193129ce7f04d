// Package reveal clears the way to an element whose locator is not at fault.
package reveal

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/healfix/healfix/runtime/probe"
	"github.com/healfix/healfix/strategies"
)

func anyOf(words string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:^|[^\pL])(?:` + words + `)(?:$|[^\pL])`)
}

var (
	troubleText = anyOf(`errors?|failed|failure|could ?n.?t|could not|can.?t|cannot|unable|unavailable|went wrong|oops|sorry|invalid|denied|forbidden|` +
		`expired|timed out|offline|declined|problem|try again|retry|warning|maintenance|not found|crash(?:ed)?|exception|lost|` +
		`fehler|fehlgeschlagen|erreur|échec|errore|erro|fout|błąd|ошибка`)
	troubleMarkup = anyOf(`errors?|fail(?:ed|ure)?|danger|warning|fatal`)
	troubleCJK    = regexp.MustCompile(`错误|錯誤|失败|失敗|エラー|오류`)
	loadingText   = anyOf(`loading|please wait|one moment|processing|saving|working|connecting|reconnecting|uploading|lädt|wird geladen|chargement|cargando|загрузка`)
	loadingMarkup = anyOf(`loading|loader|spinner|skeleton|busy`)
	question      = anyOf(`are you sure|confirm|unsaved|discard|delete|permanently|(?:sign|log) in to continue`)
	// Layers that a site raises by itself, whatever the visitor does.
	unasked = anyOf(`cookies?|consent|privacy|newsletter|subscribe|promo(?:tion)?|offer|discount|coupon|sale|\d+ ?% off|survey|feedback|` +
		`tour|what.s new|new:|announcement|onboarding|our app|advert(?:isement)?`)
	dismissal = regexp.MustCompile(`(?i)^(?:[×✕✖✗╳⨯x]|(?:close|dismiss|skip|hide)(?: (?:this |the )?(?:dialog|modal|pop-?up|banner|window|message|notice|tour|offer|ad|for now))?|` +
		`no,? thanks?(?: you)?|not now|(?:maybe |remind me )?later|(?:decline|reject|refuse|deny)(?: all| optional| non-essential)?(?: cookies)?|` +
		`(?:only |use )?(?:necessary|essential)(?: cookies)?(?: only)?|continue without accepting|` +
		`schließen|(?:alle )?ablehnen|nein,? danke|fermer|(?:tout )?refuser|cerrar|rechazar|chiudi|fechar|sluiten|закрыть|关闭|閉じる|닫기)[.!]?$`)
	closeMarkup = anyOf(`close|dismiss`)
)

// Objection says why a layer must stay, or is empty if it may be dismissed.
// lastInput is when the test last used the keyboard or the mouse directly.
func Objection(cover probe.Cover, lastInput time.Time) string {
	words := cover.Text + " " + cover.Markup
	switch {
	case cover.Alert || troubleText.MatchString(cover.Text) || troubleCJK.MatchString(cover.Text) || troubleMarkup.MatchString(cover.Markup):
		return "it reports an error or an alert"
	case cover.Busy || loadingText.MatchString(cover.Text) || loadingMarkup.MatchString(cover.Markup) ||
		(strings.TrimSpace(cover.Text) == "" && len(cover.Controls) == 0):
		return "it looks like a loading screen"
	case cover.Password || question.MatchString(cover.Text):
		return "it asks for a decision"
	case cover.Known:
		return "the test has used it"
	case float64(lastInput.UnixMilli()) > cover.LoadedAt && !unasked.MatchString(words):
		return "the test may have opened it"
	case cover.Activated != nil && (!unasked.MatchString(words) || sharesWord(*cover.Activated, words)):
		return "the test may have opened it"
	}
	return ""
}

// sharesWord tells "Cookie settings" opening a cookie dialog from a dialog that came by itself.
func sharesWord(clicked, layer string) bool {
	words := strategies.Tokens(layer)
	return unasked.MatchString(clicked) || slices.ContainsFunc(strategies.Tokens(clicked), func(word string) bool {
		return len(word) > 3 && slices.Contains(words, word)
	})
}

// A Way is one try at dismissing a layer: a click on Point, or Escape when that is nil.
type Way struct {
	Name  string
	Point *probe.Point
}

// Ways lists how to dismiss a layer, the narrowest first. None accepts, confirms or submits.
func Ways(cover probe.Cover) []Way {
	var ways []Way
	for _, control := range cover.Controls {
		name := strings.Join(strings.Fields(control.Name), " ")
		if control.Reachable && !control.Leaves && (dismissal.MatchString(name) || name == "" && closeMarkup.MatchString(control.Markup)) {
			ways = append(ways, Way{fmt.Sprintf("its %q control", name), &control.Point})
			break
		}
	}
	// Escape would close the target's own dialog or menu as well.
	if !cover.TargetInDialog {
		ways = append(ways, Way{Name: "Escape"})
	}
	if cover.Backdrop != nil {
		ways = append(ways, Way{"its backdrop", cover.Backdrop})
	}
	return ways
}
