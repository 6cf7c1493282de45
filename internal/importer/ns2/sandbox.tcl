# Runs an ns-2 script in a safe interpreter, and passes each command that Tcl does not know to manet.
#
# A request is a line on standard output: a kind, a file, a line number, and the command's words, with tabs between.
# The reply is a line on standard input: a verb and its text. The script can reach neither channel.

# A path must mean the same file here as it did when manet checked it.
encoding system utf-8
fconfigure stdin -encoding utf-8 -translation lf
fconfigure stdout -encoding utf-8 -translation lf

# The depth of the frames that were there before the event in hand began.
set floor 0
# The last error, and the place where it arose.
set failure {}
# The last lines that the script printed.
set printed {}

proc request {kind place words} {
    set fields [list $kind]
    foreach word [concat $place $words] {
        lappend fields [string map {\\ \\\\ \t \\t \n \\n} $word]
    }
    puts [join $fields \t]
    flush stdout
    if {[gets stdin line] < 0} {
        exit
    }
    lassign [split $line \t] verb text
    return [list $verb [string map {\\\\ \\ \\t \t \\n \n} $text]]
}

# The innermost command that came from a file. There is none in the text of an event.
proc here {} {
    for {set depth [script invokehidden frame]} {$depth > $::floor} {incr depth -1} {
        set frame [script invokehidden frame $depth]
        if {[dict exists $frame file]} {
            return [list [dict get $frame file] [dict get $frame line]]
        }
    }
    return {{} 0}
}

proc fail {message place} {
    if {[lindex $::failure 0] ne $message} {
        set ::failure [list $message $place]
    }
    return -code error $message
}

proc report {message} {
    set place [expr {[lindex $::failure 0] eq $message ? [lindex $::failure 1] : {{} 0}}]
    set ::failure {}
    request error $place [list $message]
}

proc call {args} {
    # Most lines of a file from setdest are hop counts, for ns-2's own statistics.
    if {[regexp {^(\S+ at \S+ )?_o\d+ set-dist \d+ \d+ \d+$} [join $args]]} {
        return
    }
    set place [here]
    lassign [request call $place $args] verb text
    switch -- $verb {
        value {return $text}
        source {return [runFile $text]}
        open {return [openFile $text]}
        run {return [runEvents]}
        explain {request printed $place $::printed}
        error {
            set ::failure {}
            fail $text $place
        }
    }
}

proc runFile {path} {
    if {![catch {script invokehidden source -encoding utf-8 $path} result options]} {
        return $result
    }
    set line 0
    regexp {\(file "[^\n]*" line (\d+)\)} [dict get $options -errorinfo] -> line
    fail $result [list $path $line]
}

proc openFile {path} {
    set channel [open $path r]
    interp transfer {} $channel script
    return $channel
}

proc runEvents {} {
    set outer $::floor
    set ::floor [script invokehidden frame]
    while {[lindex [set reply [request next {{} 0} {}]] 0] eq "event"} {
        if {[catch {script eval [list uplevel #0 [lindex $reply 1]]} message] == 1} {
            report $message
        }
    }
    set ::floor $outer
}

proc print {args} {
    if {[lindex $args 0] eq "-nonewline"} {
        set args [lrange $args 1 end]
    }
    if {[llength $args] == 1 || [lindex $args 0] in {stdout stderr}} {
        set ::printed [lrange $::printed end-3 end]
        lappend ::printed [string range [lindex $args end] 0 199]
    }
}

# Only a file that is read is a real channel.
proc onChannel {command args} {
    if {[lindex $args 0] in [script invokehidden channels]} {
        return [script invokehidden $command {*}$args]
    }
    switch -- $command {
        eof {return 1}
        gets {
            set line [call read-line [lindex $args 0]]
            if {[llength $args] == 1} {
                return $line
            }
            script eval [list set [lindex $args 1] $line]
            return [string length $line]
        }
    }
}

proc makeSandbox {} {
    interp create -safe script
    script eval {rename ::tcl::info::frame ::frame}
    script hide frame
    script eval {rename ::tcl::chan::names ::channels}
    script hide channels
    set exposed [script eval {info commands}]
    foreach command {after chan clock close eof fconfigure fcopy file fileevent gets interp pid update vwait} {
        if {$command in $exposed && $command in [script hidden]} {
            script eval [list rename $command {}]
        } elseif {$command in $exposed} {
            script hide $command
        }
    }
    foreach name {chan clock encoding file process unsupported zipfs} {
        script eval [list catch [list namespace delete ::tcl::$name]]
    }
    script alias unknown call
    script alias puts print
    script alias ::tcl::mathfunc::rand call rand
    script alias ::tcl::mathfunc::srand call srand
    foreach command {close eof flush gets} {
        if {$command ni [script hidden]} {
            script hide $command
        }
        script alias $command onChannel $command
    }
}

proc main {seconds} {
    makeSandbox
    # manet keeps the time. This limit is for when manet itself has been killed.
    script limit time -seconds [expr {[clock seconds] + $seconds}]
    set path [lindex [request path {{} 0} {}] 1]
    set words {}
    while {[lindex [set reply [request argument {{} 0} {}]] 0] eq "value"} {
        lappend words [lindex $reply 1]
    }
    set variables [list argv0 [file tail $path] argv $words argc [llength $words] defaultRNG _o0]
    foreach {name value} $variables {
        script eval [list set $name $value]
    }
    if {[catch {runFile $path} message]} {
        report $message
    }
    request end {{} 0} {}
}

main {*}$argv
