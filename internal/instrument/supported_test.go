package instrument

import "testing"

func TestCheckGo(t *testing.T) {
	for goVersion, refused := range map[string]bool{"go1.25.9": true, "go1.26rc1": false, "go1.26.0": false, "go1.30.1": false, "devel go1.27-abcdef": false} {
		if err := CheckGo(goVersion); (err != nil) != refused {
			t.Errorf("%s: %v", goVersion, err)
		}
	}
}
