package selector

import (
	"strings"
	"testing"
)

func TestGenerated(t *testing.T) {
	stems := map[string]string{
		"Button_primary__3xK9a": "Button_primary", "Card_title__abcde": "Card_title", "page_main__nw1Wk": "page_main",
		"_toolbar_1q2w3_17": "toolbar", "styles-module__panel--Zx81Q": "styles-module__panel", "panel__3fKq9": "panel",
		"sc-bdVaJa": "", "Toolbar__Item-sc-1h74p5n-0": "Toolbar__Item", "gZMQbf": "", "kXzPqw": "",
		"css-1x2y3z": "", "css-vxbbzq": "", "css-1d3z3hw-MuiInput-outline": "MuiInput-outline", "e1q8sty40": "", "svelte-1uha8ag": "",
		":r1:": "", ":R2m:-label": "label", "«r3»": "", "_r_a_": "", "radix-:r5:": "radix", "radix-_r_5_-trigger": "radix-trigger", "radix-12": "",
		"mui-48213": "", "jss12": "", "makeStyles-root-14": "makeStyles-root", "headlessui-menu-button-3": "headlessui-menu-button",
		"ember412": "", "mat-input-0": "mat-input", "cdk-overlay-3": "cdk-overlay", "ng-tns-c12-3": "", "_ngcontent-abc-c12": "",
		"react-select-2-input": "input", "form:j_idt42": "form",
		"row-3f2b8c1e-9d4a-4c6b-8e21-0a1b2c3d4e5f": "row", "field_9f86d081": "field", "a3f9c2": "", "toast-1712345678901": "toast",
	}
	for name, stem := range stems {
		if !Generated(name) || Stem(name) != stem {
			t.Errorf("%s: Generated = %v, Stem = %q; want true, %q", name, Generated(name), Stem(name), stem)
		}
	}
	for _, name := range strings.Fields(`user-2 step2 h1-title card__title card__title--large main_menu__title menu__item2
		btn-primary MuiButton-root mat-button css-editor css-grid sc-header address2 oauth2Login base64url i18nLabel e2eTest
		utf8mb4 row1col2 r1c12 icon-100x100 report-2024q1 order-10042 userID btnOK myDivId toPDF txtFirstName isOnTop
		facade decade1 added2 ipv4addr s3bucket a11y-menu k8sCluster sha256sum remember2 col-md-6 innerHTML getXMLHttp
		step1of3 h264video mp3Player v2Api ddlMonth x86_64 2faCode b2bSignup html5Video lnkFAQ2 q1Answer2`) {
		if Generated(name) || Stem(name) != name {
			t.Errorf("%s is a written name, but Generated = %v, Stem = %q", name, Generated(name), Stem(name))
		}
	}
}

func TestUtility(t *testing.T) {
	for _, class := range strings.Fields(`mt-4 -mx-2 px-2.5 w-1/2 max-w-xl flex items-center text-sm text-gray-500 bg-blue-500/50
		rounded-lg md:flex hover:bg-red-600 w-[32px] !p-0 col-md-6 col-6 d-flex d-md-block justify-content-between ms-auto fw-bold g-3`) {
		if !Utility(class) {
			t.Errorf("%s is a utility class", class)
		}
	}
	for _, class := range strings.Fields(`btn btn-primary text-danger text-editor order-total order-1 top-bar top-10 col-name row hidden
		d-none alert-success card flex-item grid-view border-control h1 p-name item-2 form:field font-picker`) {
		if Utility(class) {
			t.Errorf("%s carries meaning", class)
		}
	}
}

func TestBrittle(t *testing.T) {
	for source, want := range map[string]string{
		"xpath=/html/body/div/form":             "from the root",
		"//html/body/main":                      "from the root",
		"//div[2]/button":                       "position [2]",
		"(//button)[last()]":                    "position [last()]",
		"ul > li:nth-child(3) a":                "position :nth-child(3)",
		"main .a .b .c button":                  "5 levels",
		"#app > div > div > span":               "3 unnamed",
		"#ember12":                              "generated id",
		`[id=":r1:"]`:                           "generated id",
		`//*[@id="mui-4"]`:                      "generated id",
		"a.css-1x2y3z":                          "hashed class",
		`//a[contains(@class, "sc-bdVaJa")]`:    "hashed class",
		"div.flex.mt-4":                         "styling class",
		"#login":                                "",
		"form.signup button.btn-primary":        "",
		"li:nth-child(2)":                       "",
		"tr.user td:nth-child(2)":               "",
		"ul li:first-child":                     "",
		"a, b, i, em, strong":                   "",
		"//label[.='Name']/following::input[1]": "",
		"//button[@name='go']":                  "",
		`[class^="Card_title__"]`:               "",
		"div[":                                  "",
	} {
		if reason, brittle := Brittle(source); brittle != (want != "") || !strings.Contains(reason, want) {
			t.Errorf("Brittle(%s) = %q, %v; want %q", source, reason, brittle, want)
		}
	}
}
