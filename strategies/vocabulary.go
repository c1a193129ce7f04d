package strategies

import "strings"

// The lists below only ever add to what the matcher can tell. A rewording that they do not know
// needs a stable identity to vouch for it, in any language.

// fillers can be added to a caption or dropped from it without changing what it does.
var fillers = wordSet(`the a an your my our as to now please here this us and of for
	der die das ein eine bitte jetzt le la les votre el los su`)

// equivalents maps one or two words to the first of their line.
var equivalents = func() map[string]string {
	plain := map[string]string{}
	for line := range strings.Lines(`login, log in, sign in, signin, sign on, log on, logon
		logout, log out, sign out, signout, sign off, log off
		signup, sign up, register, create account
		email, e mail, email address
		username, user name
		phone, telephone, phone number, telephone number
		postcode, post code, postal code, zip, zip code
		surname, last name, family name, lastname
		firstname, first name, given name
		checkout, check out
		cart, basket, shopping cart, shopping basket, shopping bag
		delete, remove
		save, save change
		next, continue, next step
		back, go back
		previous, prev
		close, dismiss
		ok, okay
		search, find
		setting, preference
		forgot, forgotten
		retry, try again
		learnmore, learn more, read more
		quantity, qty
		color, colour
		favorite, favourite
		anmelden, einloggen
		abmelden, ausloggen`) {
		spellings := strings.Split(strings.TrimSpace(line), ", ")
		for _, spelling := range spellings {
			plain[spelling] = spellings[0]
		}
	}
	return plain
}()

// Each of these changes a text's meaning by turning up or going missing.
var (
	negations = wordSet(`not no never none nothing without non unable nor
		nicht kein keine keinen nie ohne ne pas aucun aucune sans sin nunca ningún não sem niet geen nie не нет без
		不 未 没 沒 无 無 非 勿 否 ん 안 못 없음 لا لم ليس`)
	failures = wordSet(`error fail failed failure failing invalid denied declined rejected refused wrong incorrect unavailable expired
		forbidden unauthorized unauthorised oop sorry problem crashed danger destructive negative critical
		fehler fehlgeschlagen erreur échec échoué fallido erro ошибка 错 錯 败 敗 エラー 오류 실패`)
	graveWords = wordSet(`delete destroy erase discard purge wipe revoke cancel undo reset all every everything permanently forever löschen supprimer eliminar удалить 删 削`)
)

var negatingPrefixes = []string{"un", "dis", "de", "in", "im", "ir", "il", "non", "dé", "dés", "ab", "des", "ent", "не"}

// A sense is one of several that exclude each other.
type sense struct{ set, member int }

// senses is built from lines of meanings that exclude each other, with "|" between meanings.
var senses = func() map[string][]sense {
	senses := map[string][]sense{}
	for set, line := range strings.Split(`save submit apply confirm ok send publish update done finish accept approve agree allow yes | cancel abort discard close reject decline deny refuse block skip no | delete destroy erase trash bin | edit modify rename pencil | reset clear | copy duplicate clone | archive | preview view | print | download export | upload import | share | back previous
		add create new plus insert + | delete minus subtract trash − - – | edit pencil | cancel
		next forward newer › » → > | back previous older ‹ « ← <
		buy purchase pay order checkout | sell | refund | cancel
		login | logout | signup
		enable enabled on activate activated | disable disabled off deactivate deactivated
		show shown open opened expand expanded reveal more visible maximize | hide hidden close closed collapse collapsed less fewer minimize
		start begin play resume run started running | stop end stopped | pause paused | restart
		success successful successfully succeeded saved accepted approved complete completed passed paid ok sent done confirmed positive | error fail failed failure danger declined rejected denied negative | warning warn | pending waiting processing | cancelled canceled | deleted removed | refunded
		up increase increment raise higher upgrade upvote ascending asc max maximum | down decrease decrement lower downgrade downvote descending desc min minimum
		in | out
		join enter | leave exit quit
		grant | revoke
		archive archived delete trash suspend ban | restore restored recover reinstate
		mute | sound
		like | dislike
		pass | fail
		lend | borrow
		push | pull
		encrypt | decrypt
		encode | decode
		merge | split
		enlarge | shrink
		send sent | receive received
		inbox | outbox
		income | expense
		attach | detach
		include | exclude
		deposit credit | withdraw withdrawal debit
		undo | redo
		first | last
		left | right
		top | bottom
		before | after
		from source origin sender departure | destination target recipient arrival until
		old current | new
		public | private
		online | offline
		true | false
		light | dark
		billing | shipping delivery
		total | subtotal | tax | discount
		gross | net
		daily day | weekly week | monthly month | yearly year annual annually
		today | tomorrow | yesterday | later
		firstname | surname
		speichern senden bestätigen annehmen akzeptieren zustimmen ja | abbrechen ablehnen verwerfen nein | löschen entfernen | bearbeiten | hinzufügen
		anmelden | abmelden
		weiter | zurück
		öffnen einblenden einschalten | schließen ausblenden ausschalten
		enregistrer valider accepter oui | annuler refuser | supprimer | modifier | ajouter
		suivant | précédent
		afficher ouvrir | masquer fermer
		mostrar abrir | ocultar cerrar fechar
		salva conferma accetta salvar confirmar aceitar opslaan | annulla rifiuta recusar annuleren | elimina excluir verwijderen
		inschakelen | uitschakelen
		włącz | wyłącz
		guardar aceptar sí | cancelar rechazar | eliminar borrar | editar | añadir agregar
		siguiente | anterior
		сохранить да | отмена отменить | удалить | изменить | добавить
		включить | выключить отключить
		войти | выйти
		启 啟 开 開 | 禁 停 关 關 闭 閉
		存 确 確 | 消 | 删 刪 削 | 编 編 | 添 追
		上 前 | 下 次 后 後
		录 入 | 退 出
		买 買 | 卖 売 賣
		ログイン | ログアウト
		저장 확인 | 취소 | 삭제`, "\n") {
		for member, words := range strings.Split(line, "|") {
			for _, word := range strings.Fields(words) {
				senses[word] = append(senses[word], sense{set, member})
			}
		}
	}
	return senses
}()

// isAction reports whether a word is on the first line of senses.
func isAction(word string) bool { return len(senses[word]) > 0 && senses[word][0].set == 0 }

var stateWords = wordSet(`active inactive selected unselected current checked unchecked pressed toggled focused highlighted
	open opened closed expanded collapsed visible invisible hidden shown enabled disabled readonly locked unlocked
	complete completed incomplete done finished pending loading loaded busy ready running paused stopped editing dirty
	success successful error errored danger warning failed failure passed valid invalid approved rejected accepted declined
	read unread paid unpaid overdue expired available unavailable online offline connected disconnected
	saved unsaved published archived deleted cancelled canceled starred liked pinned muted empty on off true false`)

// StateWord reports whether a class or attribute value names a state, such as completed, is-open or
// alert-success. A test that selects by one is checking it.
func StateWord(classOrValue string) bool { return stateOf(classOrValue) != "" }

// stateOf returns the state that a class names, or nothing.
func stateOf(class string) string {
	words := Tokens(class)
	if len(words) == 0 {
		return ""
	}
	first, last := words[0], words[len(words)-1]
	switch {
	case len(words) > 1 && (first == "is" || first == "has"):
		return last
	case last == "muted" && (len(words) == 1 || first == "text"):
		return "" // a colour
	case (last == "on" || last == "off") && len(words) > 1 && !strings.Contains(class, "--"):
		return "" // add-on, sign-off
	case stateWords[last]:
		return last
	case stateWords[first] && !verbStates[first]:
		return first
	}
	return ""
}

// verbStates begin the names of actions more often than those of states: open-menu, read-more.
var verbStates = wordSet(`open read complete on off current`)

// commonWords are what apps call their own things and actions. With a capital they are still no names.
var commonWords = wordSet(`account address admin all app application article billing booking button card cart category change checkout comment
	contact content customer dashboard data date description detail document draft edit email entry event file filter folder form free group
	help history home image info information invitation invite invoice item key language link list login logout member membership menu
	message method more name new note notification option order overview page passphrase password payment people person phone photo picture plan
	post product profile project purchase record report request reservation result review role search security service setting signup
	started subscription summary support task team teammate ticket time title today trial update user view welcome workspace
	add apply back book buy complete confirm create finish get go manage next open pay place publish save select send show start submit upload`)

// nounMarkers are the German words that a common noun follows.
var nounMarkers = wordSet(`der die das den dem zur zum im ein eine einen neue neuer neues neuen mein meine`)

// iconWords name an icon's set or style, and not its picture.
var iconWords = wordSet(`icon ico svg img png image glyphicon material symbol lucide feather octicon mdi fas far fab solid regular
	outline outlined fill filled small large root mui anticon`)

// placeholderWords mark what stands in for content that has not come yet.
var placeholderWords = wordSet(`skeleton shimmer placeholder spinner loader loading busy pulse ghosted`)

// detourWords head the pages that an app shows in place of the one that was asked for.
var detourWords = wordSet(`login error expired denied forbidden unauthorized unauthorised unavailable maintenance oop wrong
	404 403 401 500 502 503 captcha anmelden fehler erreur connexion ошибка ログイン エラー`)

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for _, word := range strings.Fields(words) {
		set[word] = true
	}
	return set
}
