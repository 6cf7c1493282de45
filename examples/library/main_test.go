package main

// A hop of 500 bytes at 1 Mbit/s takes 4 ms.
func Example() {
	main()
	// Output:
	// 10 of 10 packets made 1 hops in 4ms
	// 10 of 10 packets made 2 hops in 8ms
	// 10 of 10 packets made 3 hops in 12ms
}
