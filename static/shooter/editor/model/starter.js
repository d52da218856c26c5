// The text of the map that a first visit opens: small, and already fair to play.

export const STARTER = `Starter
version: 1
mode: spike

p attack-pen  dock   Attacker Spawn
d defence-pen plaza  Defender Spawn
a site        temple A Site
b site        works  B Site
m lane        plaza  Mid
g lane        garden A Main
s lane        market A Short
r lane        temple A Back
h lane        dock   B Main
n lane        market B Short
k lane        works  B Back

######################################
###############dddddddd###############
#######rrrrrrrrdd@d@d@dkkkkkkkk#######
#######rrrrrrrrddd@d@ddkkkkkkkk#######
#######rrr#####dddddddd#####kkk#######
##-aaaaaaaaa##############bbbbbbbbbX##
##aaaaaaaaaa##############bbbbbbbbbb##
##aaaaaaaaaa##############bbbbbbbbbb##
##aaaxXaaaaa##############bbbb%%xbbb##
##aaa-aaxaaa##############bb-bbbbbbb##
##aaaaaaaaaa###xmmmmmm-###bbbbbbbbbb##
##aaaXaaaXaa###mmmmmmmm###bbXbbbXbbb##
##aaaaaaaaaa###mmmmmmmm###bbbbbbbbbb##
###ggg###sss###mmm==mmm###nnn###hhh###
###ggg###sss###mmmmmmmm###nnn###hhh###
###ggg###ssssssm++mmmxmnnnnnn###hhh###
###ggg###ssssssmmmmmmmmnnnnnn###hhh###
##gggggg#######mmmmmmmm#######hhhhhh##
##gggggg############mmm#######hhhhhh##
##gggxgg############mmm#######h-%hhh##
##gggggg#########mmmmmm#######hhhhhh##
##g*ggggg########mmmmmm######hhhhh*h##
##ggggggg########mm##########hhhhhhh##
######ggg########mm##########hhh######
######ggg########mm##########hhh######
######ggg######pppppppp######hhh######
######gggggggggpp@p@p@phhhhhhhhh######
######gggggggggppp@p@pphhhhhhhhh######
###############pppppppp###############
######################################

######################################
###############11111111###############
#######1111111111111111111<0000#######
#######1111111111111111111<0000#######
#######111#####11111111#####000#######
##1111111111##############0000000000##
##1111111111##############0000000000##
##1111111111##############0000000000##
##1111111111##############0000000000##
##1111111111##############0000000000##
##1111111111###00000000###0000000000##
##1111111111###00000000###0000000000##
##1111111111###00000000###0000000000##
###111###111###00000000###000###000###
###111###^^^###00000000###000###000###
###111###00000000000000000000###000###
###^^^###00000000000000000000###000###
##000000#######00000000#######000000##
##000000############000#######000000##
##000000############000#######000000##
##000000#########000000#######000000##
##0000000########000000######0000000##
##0000000########00##########0000000##
######000########00##########000######
######000########00##########000######
######000######00000000######000######
######00000000000000000000000000######
######00000000000000000000000000######
###############00000000###############
######################################
`;
