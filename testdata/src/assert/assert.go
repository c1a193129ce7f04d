// Package assert stands for an assertion library.
package assert

func True(bool)              {}
func Equal(want, got any)    {}
func NoError(error)          {}
func Eventually(func() bool) {}
